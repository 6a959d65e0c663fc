libcore_la_SOURCES += \
	src/analysis/all_solutions.c src/analysis/all_solutions.h \
	src/analysis/census/bits.c \
	src/analysis/census/census.c src/analysis/census/census.h \
	src/analysis/census/layers.c \
	src/analysis/hint.c src/analysis/hint.h \
	src/analysis/oracle.c src/analysis/oracle.h \
	src/analysis/scramble.c src/analysis/scramble.h \
	src/analysis/monotone_walk.c src/analysis/monotone_walk.h \
	src/analysis/random_runs.c src/analysis/random_runs.h
libcore_la_SOURCES += src/analysis/estimate.c src/analysis/estimate.h
libcore_la_SOURCES += \
	src/analysis/plans.c src/analysis/plans.h \
	src/analysis/review.c src/analysis/review.h \
	src/analysis/shorten.c src/analysis/shorten.h \
	src/analysis/unproven.c src/analysis/unproven.h
EXTRA_DIST += tests/cli/test_unproven.py
