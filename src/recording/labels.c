// Builds and splits the string that holds a sample's labels.
#include "recording/labels.h"

#include <string.h>

bool recording_labels_add(char labels[RECORDING_LABELS_SIZE], const char *key, const char *value)
{
    char *to = labels + strlen(labels);
    if ((size_t)(to - labels) + strlen(key) + strlen(value) + sizeof "=\n" > RECORDING_LABELS_SIZE)
        return false;
    while (*key)
        *to++ = *key++;
    for (*to++ = '='; *value; value++)
        *to++ = (char)(*value == '\n' ? ' ' : *value);
    memcpy(to, "\n", sizeof "\n");
    return true;
}

bool recording_labels_next(const char **labels, recording_label *label)
{
    while (**labels) {
        const char *line = *labels;
        size_t length = strcspn(line, "\n"), key = strspn(line, "abcdefghijklmnopqrstuvwxyz_");
        *labels += length + (line[length] == '\n');
        if (key && line[key] == '=') {
            *label = (recording_label){line, line + key + 1, key, length - key - 1};
            return true;
        }
    }
    return false;
}
