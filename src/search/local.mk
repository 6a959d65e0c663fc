libcore_la_SOURCES += \
	src/search/memory_account.c src/search/memory_account.h \
	src/search/best_first.c src/search/best_first.h \
	src/search/walking_distance.c src/search/walking_distance.h \
	src/search/catalogue.c src/search/catalogue.h \
	src/search/heuristic.c src/search/heuristic.h \
	src/search/packing.c src/search/packing.h \
	src/search/patterns.c src/search/patterns.h \
	src/search/position_set.c src/search/position_set.h \
	src/search/limits.c src/search/limits.h \
	src/search/method.c src/search/method.h \
	src/search/result.c src/search/result.h
test_sources += tests/search/heuristic_test.c tests/search/heuristics.h
dist_doc_DATA += docs/methods.md docs/solvability.md
