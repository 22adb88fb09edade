include config.mk $(TOP)/rules.mk

CC ?= cc
SOURCES := till.c \
	stock.c
SOURCES += extra.c

define banner
ghost: not a target
endef

# Builds everything.
.PHONY: all
all: till

$(SOURCES:.c=.o): %.o: %.c
	$(CC) -c $< -o $@

till: CFLAGS += -O2
test check: till ## Runs the tests.
ifdef VERBOSE
	echo "phantom: running"
endif

	./till --check
