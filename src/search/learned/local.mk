libcore_la_SOURCES += \
	src/search/learned/built_in.h \
	src/search/learned/expand.h src/search/learned/expand_body.h src/search/learned/expand_portable.c \
	src/search/learned/features.c src/search/learned/features.h \
	src/search/learned/guide.c src/search/learned/guide.h \
	src/search/learned/guided.c src/search/learned/guided.h \
	src/search/learned/guided_beam.c src/search/learned/guided_beam.h
vector_sources += src/search/learned/expand_vector.c

guides = \
	src/search/learned/weights/5.guide \
	src/search/learned/weights/6.guide \
	src/search/learned/weights/7.guide \
	src/search/learned/weights/8.guide \
	src/search/learned/weights/10.guide
if !WASM
nodist_libcore_la_SOURCES += src/search/learned/built_in.c
endif
EXTRA_DIST += $(guides) src/search/learned/embed src/search/learned/weights/train
CLEANFILES += src/search/learned/built_in.c
src/search/learned/built_in.c: src/search/learned/embed $(guides)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SHELL) $^ >$@.part && mv $@.part $@

dist_doc_DATA += docs/learned-guide.md
test_sources += tests/search/learned_test.c
