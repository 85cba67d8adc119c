#include "adapters/core/records/record_list.h"

#include <stdlib.h>

static uint64_t player_key(const Record *record, int side) {
    return hash_text(hash_text(0, record->match), record->names[side]);
}

bool revisions_note(KeyMap *latest, const Record *record) {
    bool replaces = false;
    for (int side = 0; side < 2; side++) {
        uint64_t key = player_key(record, side);
        int revision = record->entries[side].revision;
        if (revision > keymap_get(latest, key, -1)) {
            replaces |= keymap_take(latest, key, &(int){0});
            keymap_add(latest, key, revision);
        }
    }
    return replaces;
}

bool revisions_replace(const KeyMap *latest, const Record *record) {
    return record->entries[0].revision < keymap_get(latest, player_key(record, 0), 0) ||
           record->entries[1].revision < keymap_get(latest, player_key(record, 1), 0);
}

static void keep_text(RecordList *list, const char **text) {
    uint64_t key = hash_text(0, *text);
    if (keymap_add(&list->text_numbers, key, (int)list->texts.count))
        words_append(&list->texts, *text);
    *text = list->texts.at[keymap_get(&list->text_numbers, key, 0)];
}

bool record_list_add(RecordList *list, const Record *record) {
    if (!keymap_add(&list->identities, record_identity(record), 0))
        return false;
    revisions_note(&list->revisions, record);
    Record *kept = &ARRAY_PUSH(list->at, list->count);
    *kept = *record;
    kept->json = NULL;
    const char **texts[] = {&kept->match, &kept->game, &kept->detail, &kept->shard, &kept->setup};
    for (size_t i = 0; i < COUNT(texts); i++)
        keep_text(list, texts[i]);
    for (int side = 0; side < 2; side++) {
        RecordedPlayer *entry = &kept->entries[side];
        const char **own[] = {&kept->names[side], &entry->settings, &entry->content,
                              &entry->student, &entry->failure};
        for (size_t i = 0; i < COUNT(own); i++)
            keep_text(list, own[i]);
    }
    return true;
}

void record_list_free(RecordList *list) {
    free(list->at);
    words_clear(&list->texts);
    keymap_clear(&list->revisions);
    keymap_clear(&list->text_numbers);
    keymap_clear(&list->identities);
    *list = (RecordList){0};
}
