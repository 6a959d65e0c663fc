libcore_la_SOURCES += \
	src/search/beam/board.c src/search/beam/board.h \
	src/search/beam/frontier.c src/search/beam/frontier.h \
	src/search/beam/place.c src/search/beam/place.h \
	src/search/beam/windows.h \
	src/search/beam/beam.c src/search/beam/beam.h \
	src/search/beam/gather.c src/search/beam/gather.h \
	src/search/beam/trip.c src/search/beam/trip.h \
	src/search/beam/pass.c src/search/beam/pass.h
test_sources += tests/search/beam_test.c
dist_doc_DATA += docs/large-boards.md
EXTRA_DIST += tests/cli/test_large_boards.py
