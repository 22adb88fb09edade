CREATE OR REPLACE PACKAGE BODY billing AS
  FUNCTION total(customer NUMBER) RETURN NUMBER IS
    amount NUMBER;
  BEGIN
    RETURN amount;
  END total;

  PROCEDURE remind IS
  BEGIN
    notify(q'[it's due]');
  END;
END billing;
/
