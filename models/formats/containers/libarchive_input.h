#pragma once

#include <QString>

#include <archive.h>

#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace benchlens {

/// A libarchive reader that takes its bytes from a function. What that function throws cannot pass through the C
/// library, so it is kept for `rethrow`.
class LibarchiveInput
{
public:
    /// Fills the buffer, or a part of it; 0 at the end.
    using Read = std::function<size_t(std::span<char>)>;
    /// As `lseek`.
    using Seek = std::function<qint64(qint64 offset, int origin)>;

    explicit LibarchiveInput(Read read, Seek seek = {});

    archive* handle() const { return m_handle.get(); }
    /// Once the formats and filters are chosen. False on failure.
    bool open();
    void rethrow() const;
    /// Whether libarchive has asked for more than there is.
    bool hasEnded() const { return m_hasEnded; }
    QString errorText() const;

private:
    static la_ssize_t readBlock(archive* handle, void* self, const void** block);

    Read m_read;
    Seek m_seek;
    std::vector<char> m_block;
    std::exception_ptr m_failure;
    bool m_hasEnded = false;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_handle;
};

} // namespace benchlens
