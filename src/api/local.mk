libcore_la_SOURCES += \
	src/api/solver.c src/api/solver.h
