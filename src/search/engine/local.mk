libcore_la_SOURCES += \
	src/search/engine/automaton.h \
	src/search/engine/beam.c src/search/engine/beam.h \
	src/search/engine/checkpoint.c src/search/engine/checkpoint.h src/search/engine/checkpoint_format.c \
	src/search/engine/batch.h src/search/engine/packed_steps.h src/search/engine/term_steps.h \
	src/search/engine/lookup_cache.h src/search/engine/packed.c src/search/engine/packed.h \
	src/search/engine/choice.c src/search/engine/choice.h \
	src/search/engine/ida.c src/search/engine/ida.h \
	src/search/engine/forecast.c src/search/engine/forecast.h \
	src/search/engine/engine.c src/search/engine/engine.h \
	src/search/engine/iteration.c src/search/engine/iteration.h \
	src/search/engine/node.h \
	src/search/engine/path_values.c src/search/engine/path_values.h \
	src/search/engine/sampling.c src/search/engine/sampling.h \
	src/search/engine/resume.c src/search/engine/resume.h \
	src/search/engine/deep_nodes.c src/search/engine/deep_nodes.h \
	src/search/engine/self_check.h \
	src/search/engine/frontier_order.c \
	src/search/engine/tree.c src/search/engine/tree.h \
	src/search/engine/dfs.h src/search/engine/dfs_portable.c \
	src/search/engine/worker.c src/search/engine/worker.h
if SELF_CHECK
libcore_la_SOURCES += src/search/engine/self_check.c
endif
if X86_64
vector_sources += src/search/engine/dfs_avx2.c
endif

nodist_libcore_la_SOURCES += src/search/engine/automaton.c
EXTRA_DIST += src/search/engine/generate_automaton.c
CLEANFILES += src/search/engine/automaton.c
src/search/engine/automaton.c: src/search/engine/generate_automaton.c src/search/engine/automaton.h
	$(run_generator)
test_sources += tests/search/engine_support.c tests/search/engine_support.h tests/search/engine_test.c
test_sources += tests/search/checkpoint_test.c
EXTRA_DIST += tests/fuzz/checkpoint_fuzz.c
EXTRA_DIST += tests/cli/test_24_puzzle.py
