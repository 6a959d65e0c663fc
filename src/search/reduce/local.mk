libcore_la_SOURCES += \
	src/search/reduce/board.c src/search/reduce/board.h \
	src/search/reduce/frontier.c src/search/reduce/frontier.h \
	src/search/reduce/place.c src/search/reduce/place.h \
	src/search/reduce/reduce.c src/search/reduce/reduce.h \
	src/search/reduce/sweep.c src/search/reduce/sweep.h
test_sources += tests/search/reduce_test.c
dist_doc_DATA += docs/large-boards.md
EXTRA_DIST += tests/cli/test_large_boards.py
