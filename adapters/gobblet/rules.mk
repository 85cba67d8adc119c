# The sample clients are shipped beside the INI files.
GOBBLET_SAMPLES := $(addprefix $(BUILD)/share/plywood/,random_client.py RandomClient.java)

all: $(GOBBLET_SAMPLES)

$(GOBBLET_SAMPLES): $(BUILD)/share/plywood/%: adapters/gobblet/%
	@mkdir -p $(@D)
	cp $< $@
