libcore_la_SOURCES += \
	src/search/heuristic.h \
	src/search/patterns.c src/search/patterns.h \
	src/search/climber.c src/search/climber.h \
	src/search/ladder.c src/search/ladder.h \
	src/search/plan.c src/search/plan.h \
	src/search/planner.c src/search/planner.h \
	src/search/proof.c src/search/proof.h \
	src/search/shelf.c src/search/shelf.h src/search/shelf_order.c src/search/supply.c src/search/supply.h \
	src/search/search.c src/search/search.h

libcore_la_SOURCES += \
	src/search/astar.c src/search/astar.h \
	src/search/astar_open.c src/search/astar_open.h \
	src/search/budget.c src/search/budget.h \
	src/search/census.c src/search/census.h src/search/census_bits.c src/search/census_layers.c \
	src/search/heuristic.c \
	src/search/ida.c src/search/ida.h \
	src/search/packing.c src/search/packing.h \
	src/search/position_set.c src/search/position_set.h
test_sources += tests/search/planner_test.c
test_sources += tests/search/heuristic_test.c tests/search/heuristics.h tests/search/textbook_test.c
dist_doc_DATA += docs/methods.md docs/solvability.md

libcore_la_SOURCES += src/search/ascent.c src/search/ascent.h

libcore_la_SOURCES += src/search/all_solutions.c src/search/all_solutions.h
