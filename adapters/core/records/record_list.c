#include "adapters/core/records/record_list.h"

#include <stdlib.h>

#include "protocol/base/text.h"

static uint64_t player_key(const Record *record, int side) {
    const char *student = record->entries[side].student;
    return hash_text(hash_number(hash_text(0, record->match), *student != '\0'),
                     *student ? student : record->names[side]);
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

static int number_of_text(RecordList *list, const char *text) {
    uint64_t key = hash_text(0, text);
    if (keymap_add(&list->text_numbers, key, (int)list->texts.count))
        words_append(&list->texts, text);
    return keymap_get(&list->text_numbers, key, 0);
}

static void keep_text(RecordList *list, const char **text) {
    int number = number_of_text(list, *text);
    *text = list->texts.at[number];
}

// A player's settings are the same in all its games under one revision.
static void keep_settings(RecordList *list, Record *record, int side) {
    RecordedPlayer *entry = &record->entries[side];
    uint64_t key =
        hash_text(player_key(record, side) + (uint64_t)entry->revision, record->names[side]);
    if (!entry->settings)
        return;
    if (!list->settings)
        list->settings = json_array();
    if (keymap_add(&list->settings_numbers, key, (int)json_array_size(list->settings)))
        json_array_append(list->settings, entry->settings);
    entry->settings =
        json_array_get(list->settings, (size_t)keymap_get(&list->settings_numbers, key, 0));
}

bool record_list_add(RecordList *list, const Record *record) {
    if (!keymap_add(&list->identities, record_identity(record), 0))
        return false;
    revisions_note(&list->revisions, record);
    Record *kept = &ARRAY_PUSH(list->at, list->count);
    *kept = *record;
    kept->json = NULL;
    const char **texts[] = {&kept->match, &kept->game, &kept->detail, &kept->shard};
    for (size_t i = 0; i < COUNT(texts); i++)
        keep_text(list, texts[i]);
    for (int side = 0; side < 2; side++) {
        RecordedPlayer *entry = &kept->entries[side];
        const char **own[] = {&kept->names[side], &entry->content, &entry->student,
                              &entry->failure};
        for (size_t i = 0; i < COUNT(own); i++)
            keep_text(list, own[i]);
        keep_settings(list, kept, side);
    }
    return true;
}

// Returns the number of its text.
static int take_name(RecordList *list, KeyMap *taken, const char *name, const char *student) {
    int number = number_of_text(list, name);
    while (!keymap_add(taken, (uint64_t)number, 0)) {
        char *longer = text_format("%s (%s)", list->texts.at[number], student);
        number = number_of_text(list, longer);
        free(longer);
    }
    return number;
}

void record_list_name_students(RecordList *list) {
    enum { SHARED = -1 }; // by two who played each other, and so go by their names
    KeyMap names = {0}, taken = {0};
    for (size_t i = 0; i < list->count; i++) {
        const RecordedPlayer *entries = list->at[i].entries;
        if (text_equal(entries[0].student, entries[1].student) &&
            !revisions_replace(&list->revisions, &list->at[i]))
            keymap_add(&names, hash_text(0, entries[0].student), SHARED);
    }
    for (size_t i = 2 * list->count; i-- > 0;) {
        const char **name = &list->at[i / 2].names[i % 2];
        const char *student = list->at[i / 2].entries[i % 2].student;
        uint64_t key = hash_text(0, student);
        if (*student && !keymap_has(&names, key))
            keymap_add(&names, key, take_name(list, &taken, *name, student));
        if (keymap_get(&names, key, SHARED) != SHARED)
            *name = list->texts.at[keymap_get(&names, key, 0)];
    }
    keymap_clear(&names);
    keymap_clear(&taken);
}

void record_list_free(RecordList *list) {
    json_decref(list->settings);
    keymap_clear(&list->settings_numbers);
    free(list->at);
    words_clear(&list->texts);
    keymap_clear(&list->revisions);
    keymap_clear(&list->text_numbers);
    keymap_clear(&list->identities);
    *list = (RecordList){0};
}
