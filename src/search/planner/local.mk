libcore_la_SOURCES += \
	src/search/planner/climber.c src/search/planner/climber.h \
	src/search/planner/multi.c src/search/planner/multi.h \
	src/search/planner/plan.c src/search/planner/plan.h \
	src/search/planner/planner.c src/search/planner/planner.h \
	src/search/planner/proof.c src/search/planner/proof.h
test_sources += tests/search/planner_test.c
