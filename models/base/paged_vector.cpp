#include "base/paged_vector.h"

#include "base/text.h"

#include <atomic>
#include <stdexcept>

namespace benchlens {
namespace {

[[noreturn]] void failToPage(const QTemporaryFile& file)
{
    throw std::runtime_error(
        Tr::tr("a large history needs a temporary file, and that failed: %1; TMPDIR names another folder")
            .arg(file.errorString())
            .toStdString());
}

} // namespace

PageFile::PageFile()
{
    static std::atomic<quint64> count = 0;
    m_serial = ++count;
    if (!m_file.open())
        failToPage(m_file);
}

qint64 PageFile::append(std::span<const std::byte> page)
{
    const QMutexLocker lock(&m_mutex);
    if (!m_file.seek(m_size) ||
        m_file.write(reinterpret_cast<const char*>(page.data()), std::ssize(page)) != std::ssize(page) ||
        !m_file.flush())
        failToPage(m_file);
    return std::exchange(m_size, m_size + std::ssize(page));
}

const std::byte* PageFile::read(qint64 offset, size_t size)
{
    thread_local std::pair<quint64, qint64> known;
    thread_local std::vector<std::byte> page;
    if (known != std::pair(m_serial, offset)) {
        known = {};
        page.resize(size);
        const QMutexLocker lock(&m_mutex);
        if (!m_file.seek(offset) ||
            m_file.read(reinterpret_cast<char*>(page.data()), std::ssize(page)) != std::ssize(page))
            failToPage(m_file);
        known = {m_serial, offset};
    }
    return page.data();
}

} // namespace benchlens
