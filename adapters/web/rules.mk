# The page's files become arrays in the program, so that it needs nothing beside it.
PAGE := $(sort $(wildcard adapters/*/page/*.*))

# The folders are listed too, so that removing a file is noticed.
$(BUILD)/obj/page.c: adapters/web/embed.sh $(wildcard adapters/*/page) $(PAGE) \
                     $(wildcard adapters/*/page/order)
	@mkdir -p $(@D)
	sh $< $(PAGE) >$@

$(BUILD)/obj/page.o: $(BUILD)/obj/page.c $(FLAGS_FILE)
	$(COMPILE) -c $< -o $@

$(PLYWOOD) $(ADAPTERS): $(BUILD)/obj/page.o
