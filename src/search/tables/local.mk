libcore_la_SOURCES += \
	src/search/tables/ladder.c src/search/tables/ladder.h \
	src/search/tables/shelf.c src/search/tables/shelf.h \
	src/search/tables/shelf_order.c \
	src/search/tables/supply.c src/search/tables/supply.h
