bin_PROGRAMS += pdb-builder
pdb_builder_SOURCES = \
	tools/pdb-builder/build.c \
	tools/pdb-builder/candidates.c tools/pdb-builder/candidates.h \
	tools/pdb-builder/commands.h \
	tools/pdb-builder/files.c \
	tools/pdb-builder/inventory.c \
	tools/pdb-builder/kinds.c tools/pdb-builder/kinds.h \
	tools/pdb-builder/main.c \
	tools/pdb-builder/naming.c tools/pdb-builder/naming.h \
	tools/pdb-builder/network.c tools/pdb-builder/network.h \
	tools/pdb-builder/network_file.c tools/pdb-builder/network_file.h \
	tools/pdb-builder/self_play.c tools/pdb-builder/self_play.h \
	tools/pdb-builder/train.c \
	tools/pdb-builder/ranking.c tools/pdb-builder/ranking.h \
	tools/pdb-builder/tune.c \
	tools/pdb-builder/work.c tools/pdb-builder/work.h
pdb_builder_LDADD = libcommand.la libcore.la
dist_man1_MANS += docs/man/pdb-builder.1
dist_completion_DATA += docs/completion/pdb-builder
EXTRA_DIST += tests/cli/file_faults.c tests/cli/table_reader.py tests/cli/test_files.py tests/cli/test_pdb_builder.py
EXTRA_DIST += tests/cli/test_tune.py
EXTRA_DIST += tests/cli/test_fixtures.py tests/cli/test_train.py tests/fixtures
dist_doc_DATA += docs/promises.md docs/tables.md
