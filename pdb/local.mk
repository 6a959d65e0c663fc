libcore_la_SOURCES += \
	pdb/bfs_check.c pdb/bfs_check.h \
	pdb/job.h pdb/kind.h \
	pdb/partition.c pdb/partition.h \
	pdb/table.c pdb/table.h \
	pdb/file/cache.c pdb/file/cache.h pdb/file/cache_names.c \
	pdb/file/format.h pdb/file/format_layout.h pdb/file/format_read.c pdb/file/format_write.c \
	pdb/file/goal_label.c pdb/file/goal_label.h \
	pdb/file/set_file.c pdb/file/set_file.h \
	pdb/file/stamp.c pdb/file/stamp.h \
	pdb/general/distances.c pdb/general/distances.h \
	pdb/general/index.c pdb/general/index.h \
	pdb/general/kind.c pdb/general/kind.h pdb/general/verifier.c \
	pdb/index/directory.c pdb/index/directory.h \
	pdb/index/grid.c pdb/index/grid.h \
	pdb/index/order.c pdb/index/order.h \
	pdb/index/space.c pdb/index/space.h \
	pdb/multi/builder.c pdb/multi/sets.c pdb/multi/verifier.c \
	pdb/multi/graph.c pdb/multi/graph.h \
	pdb/multi/kind.c pdb/multi/kind.h \
	pdb/multi/table.c pdb/multi/table.h \
	pdb/single/builder.c pdb/single/builder.h \
	pdb/single/builder_kernel.c pdb/single/builder_kernel.h \
	pdb/single/compact.c pdb/single/compact.h \
	pdb/single/mixes.c pdb/single/mixes.h \
	pdb/single/graph.c pdb/single/graph.h \
	pdb/single/kind.c pdb/single/partitions.c \
	pdb/single/table.c pdb/single/table.h \
	pdb/single/verifier.c pdb/single/verifier.h
vector_sources += pdb/single/builder_kernel_vector.c

nodist_libcore_la_SOURCES += pdb/constants.c
EXTRA_DIST += pdb/index/generate_constants.c
CLEANFILES += pdb/constants.c
pdb/constants.c: pdb/index/generate_constants.c pdb/index/directory.c pdb/index/grid.c pdb/index/order.c pdb/index/directory.h pdb/index/grid.h pdb/index/order.h \
		platform/bytes.h
	$(run_generator)

test_sources += tests/pdb/builder_test.c tests/pdb/file_test.c tests/pdb/general_test.c tests/pdb/support.h
EXTRA_DIST += tests/fuzz/table_fuzz.c
