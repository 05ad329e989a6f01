<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property>
    <name>tez.counters.max</name>
    <value>1200</value>
  </property>
</configuration>
