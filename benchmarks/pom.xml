<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sluice</groupId>
    <artifactId>sluice</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>The demo and the benchmarks: one harness, and a runner for each engine</description>

  <modules>
    <module>harness</module>
    <module>spark</module>
    <module>hive</module>
    <module>presto</module>
    <module>scan</module>
  </modules>

  <build>
    <!-- Each module's jar runs in place, with its libraries in target/lib. -->
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <archive>
              <manifest>
                <addClasspath>true</addClasspath>
                <classpathPrefix>lib/</classpathPrefix>
                <useUniqueVersions>false</useUniqueVersions>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
                <silent>true</silent>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>module-arrows</id>
            <configuration>
              <rules>
                <bannedDependencies>
                  <includes>
                    <include>dev.sluice:testing</include>
                    <include>dev.sluice:testing-hive</include>
                    <include>dev.sluice:sluice-hive:*:pom:test</include>
                    <include>dev.sluice:testing-presto</include>
                    <include>dev.sluice:testing-presto-server:*:pom:test</include>
                    <include>dev.sluice:sluice-presto:*:pom:test</include>
                    <include>dev.sluice:benchmark-harness</include>
                    <include>dev.sluice:sluice-spark-4:*:pom:test</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
