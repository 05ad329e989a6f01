<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sluice</groupId>
    <artifactId>compute-client-spark</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sluice-spark-3.5</artifactId>
  <description>The Spark adapter for Spark 3.5 and Scala 2.12, as one self-contained jar</description>

  <properties>
    <scala.binary.version>2.12</scala.binary.version>
    <spark.version>${spark3.version}</spark.version>
    <!-- The other module runs the whole suite. The profile below runs it here too. -->
    <it.test>SharedCasesIT#givesTheStockAnswerInTheExpectedWay, Java8IT</it.test>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
      </plugin>
      <!-- Error Prone sees the same source in the other module. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.self="override">
                <arg>-Xlint:-options</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.self="override"/>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark-3.5-all</id>
      <properties>
        <it.test>*IT</it.test>
      </properties>
    </profile>
  </profiles>
</project>
