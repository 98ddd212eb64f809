#include "probe/report_capture.h"

#include "base/text.h"
#include "probe/process.h"

#include <QFile>
#include <QFileInfo>

#include <array>
#include <cstring>
#include <filesystem>

#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

namespace benchlens {

FileUseWatch::FileUseWatch(const QString& path)
    : m_name(QFile::encodeName(QFileInfo(path).fileName()))
    , m_events(inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
{
    // Equal events in a row are reported as one, so those that come between two closings are asked for too.
    constexpr int kinds = IN_OPEN | IN_MODIFY | IN_CLOSE | IN_MOVE;
    if (inotify_add_watch(m_events, QFile::encodeName(QFileInfo(path).path()).constData(), kinds) < 0)
        close(std::exchange(m_events, -1));
}

FileUseWatch::~FileUseWatch()
{
    close(m_events);
}

FileUseWatch::Use FileUseWatch::finish() const
{
    Use use{.wasWrittenAgain = m_events < 0};
    bool isWritten = false;
    std::array<char, 1 << 14> buffer{};
    for (ssize_t size = 0; (size = read(m_events, buffer.data(), buffer.size())) > 0;) {
        for (const char* next = buffer.data(); next < buffer.data() + size;) {
            inotify_event event;
            std::memcpy(&event, next, sizeof event);
            const bool isOwn = event.len > 0 && m_name == next + sizeof event;
            next += sizeof event + event.len;
            use.wasWrittenAgain |= (event.mask & IN_Q_OVERFLOW) != 0;
            if (isOwn && event.mask & (IN_CLOSE_WRITE | IN_MOVED_TO))
                use.wasWrittenAgain |= std::exchange(isWritten, true);
            isWritten &= !(isOwn && event.mask & IN_MOVED_FROM);
            use.wasRead |= isOwn && event.mask & IN_CLOSE_NOWRITE;
        }
    }
    return use;
}

CollectingPipe::CollectingPipe(QString path)
    : m_path(std::move(path))
{
    const QByteArray name = QFile::encodeName(m_path);
    if (mkfifo(name.constData(), S_IRUSR | S_IWUSR) == 0)
        m_readEnd = open(name.constData(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (m_readEnd >= 0)
        m_writeEnd = open(name.constData(), O_WRONLY | O_CLOEXEC);
    if (m_writeEnd < 0 || fcntl(m_readEnd, F_SETFL, 0) != 0) {
        const QString cause = qt_error_string(errno);
        stop();
        throw ProbeError(Failure::Setup, Tr::tr("no pipe can be made for the results: %1").arg(cause));
    }
    m_reader = std::thread([this] {
        std::array<char, 1 << 16> buffer{};
        for (ssize_t size = 0; (size = TEMP_FAILURE_RETRY(read(m_readEnd, buffer.data(), buffer.size()))) > 0;) {
            if (m_bytes.size() <= qsizetype{1} << 30) // past the limit, the file is refused anyway
                m_bytes.append(buffer.data(), size);
        }
    });
}

CollectingPipe::~CollectingPipe()
{
    stop();
}

void CollectingPipe::stop()
{
    close(std::exchange(m_writeEnd, -1));
    if (m_reader.joinable())
        m_reader.join();
    close(std::exchange(m_readEnd, -1));
}

bool CollectingPipe::turnIntoFile()
{
    stop();
    QFile file(m_path);
    if (std::error_code absent; !std::filesystem::is_fifo(file.filesystemFileName(), absent))
        return false;
    file.remove();
    if (!m_bytes.isEmpty() &&
        (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) || file.write(m_bytes) != m_bytes.size()))
        throw ProbeError(Failure::Setup, Tr::tr("the results cannot be kept: %1").arg(file.errorString()));
    return true;
}

} // namespace benchlens
