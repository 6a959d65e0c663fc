libcore_la_SOURCES += \
	src/puzzle/puzzle.c src/puzzle/puzzle.h
