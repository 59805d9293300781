INTEGRATION_TOOLS += .tools/jars

.tools/jars: test/jars/pom.xml
	rm -rf $@ && mvn -q -B -f $< dependency:copy -DoutputDirectory=$(CURDIR)/$@
