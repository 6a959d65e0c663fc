libcore_la_SOURCES += \
	src/search/census/bits.c \
	src/search/census/census.c src/search/census/census.h \
	src/search/census/layers.c
