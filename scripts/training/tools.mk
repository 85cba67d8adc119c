# `make tools` builds a trainer for each game that has a net, into build/tools, for this processor
# alone. It joins engines/core/train and the game's whole engine in a library, which scripts/train
# loads. It needs no other library, so that it builds on a bare GPU machine.

native_FLAGS ?= -O3 -march=native $(if $(filter avx2,$(TARGETS)),-mprefer-vector-width=512)

# GAME-train-cuda.so is the library with its net on a GPU. Fused multiply-adds would round otherwise
# than the CPU does.
GPU := engines/core/train/gpu
NVCC ?= nvcc
NVCC_FLAGS ?= -O3 -std=c++17 -arch=native -fmad=false

TRAINED := $(foreach game,$(GAMES),$(if $(filter nn,$($(game)_METHODS)),$(game)))

# A game plays itself with the first search that its engine.mk names. Only a resnet can use a GPU.
selfplay_of = engines/core/train/$(firstword $($(1)_METHODS))
with_resnet = $(if $(filter resnet,$($(1)_METHODS)),$(2))

define trainer
$(BUILD)/obj/$(1)-train/%.o: %.c $(FLAGS_FILE) $(folder_file)
	@mkdir -p $$(@D)
	$$(COMPILE) $(native_FLAGS) -DTRAINING -fPIC -fno-semantic-interposition \
	    -I$(call folder_of,$(1)) -I$(call selfplay_of,$(1)) -c $$< -o $$@
$(1)_LIBRARY := $(patsubst %.c,$(BUILD)/obj/$(1)-train/%.o,$($(1)_SOURCES) \
    $(filter-out config/%,$(SHARED_SOURCES)) \
    $(wildcard $(call folder_of,$(1))/train/*.c engines/core/train/*.c $(call selfplay_of,$(1))/*.c) \
    $(if $(filter ordering,$($(1)_METHODS)),engines/core/train/ordering/trial.c engines/$(1)/ordering/train/proofs.c) \
    $(call with_resnet,$(1),$(GPU)/batched_selfplay.c))
$(BUILD)/tools/$(1)-train.so: $$($(1)_LIBRARY) $(call with_resnet,$(1),$(BUILD)/obj/$(1)-train/$(GPU)/host.o)
	@mkdir -p $$(@D)
	$$(LINK) -shared $$^ $(SYSTEM_LIBS) -o $$@
$(BUILD)/tools/$(1)-train-cuda.so: $$($(1)_LIBRARY) $(GPU)/cuda.cu
	@mkdir -p $$(@D)
	$(NVCC) $(NVCC_FLAGS) -I. -Xcompiler -fPIC -shared $$^ $(SYSTEM_LIBS) -o $$@

tools: $(BUILD)/tools/$(1)-train.so
endef

.PHONY: tools
$(foreach game,$(TRAINED),$(eval $(call trainer,$(game))))
