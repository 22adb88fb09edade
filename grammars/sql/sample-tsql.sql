CREATE TABLE [dbo].[Order Lines] ([Id] int, Path nvarchar(max) DEFAULT 'C:\')
GO
CREATE OR ALTER PROCEDURE dbo.Restock @Item int
AS
  SET NOCOUNT ON;
  CREATE TABLE #work (Id int);
  SELECT * FROM #work;
GO
