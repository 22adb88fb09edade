# It's a dump.
CREATE TABLE `order lines` (
  `id` int NOT NULL AUTO_INCREMENT,
  `note` varchar(80) COMMENT 'the buyer\'s words',
  KEY `by_note` (`note`)
) ENGINE=InnoDB;

DELIMITER $$
CREATE DEFINER=`root`@`localhost` PROCEDURE restock(IN item int)
BEGIN
  IF item > 0 THEN
    SELECT 1;
  END IF;
END$$
DELIMITER ;
/*!50001 CREATE ALGORITHM=UNDEFINED */ /*!50001 VIEW `recent` AS select 1 */;
