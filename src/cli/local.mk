# The option parser and the terminal code of every program. Link it before libcore.la.
noinst_LTLIBRARIES += libcommand.la
libcommand_la_SOURCES = \
	src/cli/command/command.c src/cli/command/command.h \
	src/cli/command/completion.c \
	src/cli/command/describe.h \
	src/cli/command/help.c \
	src/cli/command/manual.c \
	src/cli/command/output.c src/cli/command/output.h \
	src/cli/command/shared.c src/cli/command/shared.h \
	src/cli/command/terminal.c src/cli/command/terminal.h \
	src/cli/command/values.c src/cli/command/values.h

# Man pages and completion are committed, so that installing runs no built program. `make manuals` rewrites them for
# every program in bin_PROGRAMS, each of which adds docs/man/NAME.1 to dist_man1_MANS and docs/completion/NAME to
# dist_completion_DATA.
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA =

.PHONY: manuals check-manuals
manuals: $(bin_PROGRAMS)
	$(MKDIR_P) $(srcdir)/docs/man $(srcdir)/docs/completion
	for program in $(bin_PROGRAMS); do \
	    name=`basename $$program $(EXEEXT)`; \
	    ./$$program --help=man >$(srcdir)/docs/man/$$name.1 && \
	    ./$$program --help=bash >$(srcdir)/docs/completion/$$name || exit; \
	done

check-local: check-manuals
check-manuals: $(bin_PROGRAMS)
	@for program in $(bin_PROGRAMS); do \
	    name=`basename $$program $(EXEEXT)`; \
	    ./$$program --help=man | diff $(srcdir)/docs/man/$$name.1 - && \
	    ./$$program --help=bash | diff $(srcdir)/docs/completion/$$name - || \
	    { echo "The man page or completion of $$name is out of date: run 'make manuals'." >&2; exit 1; }; \
	done
