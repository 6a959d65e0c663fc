libcore_la_SOURCES += src/api/moves.c src/api/positions.c
libcore_la_SOURCES += \
	src/api/batch.c \
	src/api/solve.c \
	src/api/solver.c src/api/solver.h
test_sources += tests/api/differential_test.c tests/api/solve_test.c

libcore_la_SOURCES += src/api/census.c src/api/check.c
test_sources += tests/api/census_test.c tests/api/methods_test.c tests/api/check_test.c

libcore_la_SOURCES += src/api/gauge.c src/api/gauge.h src/api/hint.c src/api/scramble.c
test_sources += tests/api/hint_test.c tests/api/scramble_test.c

libcore_la_SOURCES += src/api/solutions.c
test_sources += tests/api/solutions_test.c

libcore_la_SOURCES += src/api/rubik15.c src/api/rubik15_solve.c
EXTRA_DIST += tests/cli/test_all_solutions.py
