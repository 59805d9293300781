<?xml version="1.0" encoding="UTF-8"?>
<!-- The releases whose messages are checked. `make .tools/jars` fetches them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>otelcol-hudi</groupId>
  <artifactId>test-jars</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <artifactItems>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-spark3.3-bundle_2.12</artifactId><version>0.12.2</version></artifactItem>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-flink1.16-bundle</artifactId><version>0.13.1</version></artifactItem>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-spark3.4-bundle_2.12</artifactId><version>0.14.0</version></artifactItem>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-utilities_2.12</artifactId><version>0.14.0</version></artifactItem>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-spark3.5-bundle_2.12</artifactId><version>0.15.0</version></artifactItem>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-spark3.5-bundle_2.12</artifactId><version>1.0.2</version></artifactItem>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-spark3.5-bundle_2.12</artifactId><version>1.1.1</version></artifactItem>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-spark3.5-bundle_2.12</artifactId><version>1.2.0</version></artifactItem>
            <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-spark4.0-bundle_2.13</artifactId><version>1.2.1</version></artifactItem>
            <artifactItem><groupId>org.apache.spark</groupId><artifactId>spark-core_2.13</artifactId><version>4.0.1</version></artifactItem>
            <artifactItem><groupId>org.apache.spark</groupId><artifactId>spark-yarn_2.13</artifactId><version>4.0.1</version></artifactItem>
            <artifactItem><groupId>org.apache.hadoop</groupId><artifactId>hadoop-aws</artifactId><version>3.3.6</version></artifactItem>
            <artifactItem><groupId>org.apache.flink</groupId><artifactId>flink-runtime</artifactId><version>1.16.1</version></artifactItem>
          </artifactItems>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
