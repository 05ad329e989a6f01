<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sluice</groupId>
    <artifactId>sluice</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>testing-presto-server</artifactId>
  <packaging>pom</packaging>
  <description>Lays out Presto's server and its Hive plugin in target/presto, at a seventh of the distribution's download</description>

  <properties>
    <slf4j.version>1.7.32</slf4j.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.facebook.presto</groupId>
        <artifactId>presto-root</artifactId>
        <version>${presto.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <!-- Presto's version, in place of the project's. -->
      <dependency>
        <groupId>io.airlift</groupId>
        <artifactId>aircompressor</artifactId>
        <version>0.21</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.facebook.presto</groupId>
      <artifactId>presto-main</artifactId>
      <version>${presto.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>server</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/presto/lib</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
          <execution>
            <id>hive-plugin</id>
            <phase>package</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>com.facebook.presto</groupId>
                  <artifactId>presto-hive-hadoop2</artifactId>
                  <version>${presto.version}</version>
                  <type>zip</type>
                  <includes>**/*.jar</includes>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.directory}/presto/plugin/hive-hadoop2</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
