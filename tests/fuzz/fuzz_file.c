/* Any bytes give the same records, in order, however the stream is cut into reads. */
#include "../notation/memory_source.h"
#include "fuzz.h"
#include "notation/records/records.h"

static void list_records(memory_source source, mntb_buffer *list)
{
    mntb_records records = {.lines.stream = {read_memory, &source}};
    mntb_line record;
    for (uint64_t last = 0; !mntb_next_record(&records, &record, NULL) && record.text;) {
        REQUIRE(record.number > last);
        last = record.number;
        mntb_reading reading;
        mntb_status status = mntb_read_position(record.text, record.length, NULL, &reading, NULL);
        mntb_buffer_format(list, "%llu %d ", (unsigned long long)record.number, status);
        mntb_buffer_append(list, record.text, record.length);
    }
    mntb_free_records(&records);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mntb_buffer whole = {0}, cut = {0};
    list_records((memory_source){data, size, SIZE_MAX}, &whole);
    list_records((memory_source){data, size, 1 + size % 7}, &cut);
    REQUIRE(whole.size == cut.size && (!cut.size || !memcmp(whole.bytes, cut.bytes, cut.size)));
    mntb_buffer_free(&whole);
    mntb_buffer_free(&cut);
    return 0;
}
