#include "formats/containers/libarchive_input.h"

#include "base/text.h"

#include <cstdio>

namespace benchlens {

LibarchiveInput::LibarchiveInput(Read read, Seek seek)
    : m_read(std::move(read))
    , m_seek(std::move(seek))
    , m_block(1 << 16)
    , m_handle(archive_read_new(), archive_read_free)
{
    if (!m_handle)
        throw std::bad_alloc();
}

bool LibarchiveInput::open()
{
    archive_read_set_callback_data(handle(), this);
    archive_read_set_read_callback(handle(), readBlock);
    if (m_seek) {
        archive_read_set_seek_callback(handle(), [](archive*, void* self, la_int64_t offset, int origin) -> la_int64_t {
            auto& input = *static_cast<LibarchiveInput*>(self);
            input.m_hasEnded = false;
            return input.m_seek(offset, origin);
        });
        archive_read_set_skip_callback(handle(), [](archive*, void* self, la_int64_t count) -> la_int64_t {
            const Seek& seek = static_cast<LibarchiveInput*>(self)->m_seek;
            const qint64 before = seek(0, SEEK_CUR);
            return seek(count, SEEK_CUR) - before;
        });
    }
    return archive_read_open1(handle()) == ARCHIVE_OK;
}

la_ssize_t LibarchiveInput::readBlock(archive* /*handle*/, void* self, const void** block)
{
    auto& input = *static_cast<LibarchiveInput*>(self);
    try {
        *block = input.m_block.data();
        const size_t count = input.m_read(input.m_block);
        input.m_hasEnded = count == 0;
        return static_cast<la_ssize_t>(count);
    } catch (const std::exception&) {
        input.m_failure = std::current_exception();
        return ARCHIVE_FATAL;
    }
}

void LibarchiveInput::rethrow() const
{
    if (m_failure)
        std::rethrow_exception(m_failure);
}

QString LibarchiveInput::errorText() const
{
    const QString text = QString(archive_error_string(handle())).trimmed();
    return text.isEmpty() ? Tr::tr("unknown cause") : text;
}

} // namespace benchlens
