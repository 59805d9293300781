INTEGRATION_TOOLS += .tools/seaweedfs .tools/azurite .tools/fake-gcs-server .tools/hdfs

.tools/seaweedfs:
	micromamba create -q -y -p $(CURDIR)/$@ -c conda-forge seaweedfs

.tools/azurite:
	npm install --silent --no-audit --no-fund --prefix $@ azurite@3.35.0

.tools/hdfs: test/stores/hdfs/pom.xml
	rm -rf $@ && mvn -q -B -f $< dependency:copy-dependencies -DoutputDirectory=$(CURDIR)/$@
