-- Everyone who has bought something.
CREATE TABLE IF NOT EXISTS shop.customers (
  id bigint PRIMARY KEY,
  "full name" text NOT NULL DEFAULT 'a; b',
  key varchar(20),
  CONSTRAINT named CHECK (id > 0)
);
CREATE INDEX by_name ON shop.customers ("full name");
CREATE TYPE mood AS ENUM ('glad', 'cross');
INSERT INTO notes VALUES (1, 'CREATE TABLE ghost (id int);');

CREATE MATERIALIZED VIEW regulars AS
  SELECT id FROM shop.customers;

CREATE OR REPLACE FUNCTION total(customer bigint) RETURNS numeric AS $body$
BEGIN
  CREATE TEMP TABLE phantom (n int);
  RETURN 0;
END;
$body$ LANGUAGE plpgsql;

CREATE TRIGGER stamp AFTER INSERT ON orders
BEGIN
  UPDATE orders SET size = CASE WHEN total > 9 THEN 'large' END;
END;
