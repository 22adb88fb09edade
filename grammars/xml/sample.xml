<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE project [<!ENTITY shop "corner > shop">]>
<project>
  <version>1.0</version>
  <!-- What the till needs. -->
  <dependencies>
    <dependency>
      <artifactId>ledger</artifactId>
    </dependency>
    <dependency>
      <artifactId>printer</artifactId>
    </dependency>
  </dependencies>
  <target name="compile" if="a > b">
    <script><![CDATA[ <ghost/> ]]></script>
  </target>
  <target name="pack &amp; ship"/>
  <row id="1"/>
  <row id="2"/>
</project>
