libcore_la_SOURCES += \
	src/search/heuristic.h \
	src/search/patterns.c src/search/patterns.h \
	src/search/planner.h \
	src/search/search.c src/search/search.h
