#include "formats/containers/archive.h"

#include "base/text.h"
#include "formats/containers/compression.h"
#include "formats/containers/libarchive_input.h"

#include <QBuffer>
#include <QDir>
#include <QScopeGuard>

#include <archive_entry.h>

#include <algorithm>
#include <clocale>

namespace benchlens {
namespace {

constexpr int mostMembers = 200'000;
constexpr int deepestNesting = 3;
constexpr qint64 mostExpandedBytes = qint64(4) << 30;
constexpr size_t tarHeaderSize = 512;
constexpr size_t chunkSize = 1 << 16;

/// Ends the walk of the outermost archive. Without a cause, the visitor wanted no more.
struct WalkEnded : std::exception {
    QString cause;
};

[[noreturn]] void endWalk(const QString& cause = {})
{
    WalkEnded ended;
    ended.cause = cause;
    throw WalkEnded(ended);
}

/// What the limits count, over all the levels of nesting.
struct Totals {
    int members = 0;
    qint64 streamBytes = 0;
    qint64 memberBytes = 0;
};

/// Empty for a hidden name. Nothing is unpacked, so a name that climbs out of the archive is merely shortened.
QString memberPath(const QString& archive, const char* name)
{
    QStringList parts = fileNameText(name).replace(u'\\', u'/').split(u'/', Qt::SkipEmptyParts);
    parts.removeIf([](const QString& part) { return part == "." || part == ".."; });
    const bool isHidden = std::ranges::any_of(parts, [](const QString& part) { return part.startsWith(u'.'); });
    return isHidden || parts.isEmpty() ? QString() : archive + u'/' + parts.join(u'/');
}

class ArchiveWalk
{
public:
    ArchiveWalk(QIODevice& stored, QString path, const ArchiveVisitor& visitor, Totals& totals, int depth)
        : m_stored(stored)
        , m_path(std::move(path))
        , m_visitor(visitor)
        , m_totals(totals)
        , m_depth(depth)
    {
    }

    void run()
    {
        try {
            if (m_depth > deepestNesting)
                throw ReadError(Tr::tr("archives are nested deeper than the limit of %1").arg(deepestNesting));
            visitMembers();
        } catch (const CutOffError&) {
            report(Problem::Kind::Incomplete, m_path,
                   Tr::tr("the archive is cut off; the whole files before that were read"));
        } catch (const ReadError& error) {
            report(Problem::Kind::Unreadable, m_path, error.cause);
        }
    }

private:
    void report(Problem::Kind kind, const QString& path, const QString& cause) const
    {
        m_visitor.onProblem({kind, path, cause});
    }

    /// Adds `count` to `total` and returns it. Ends the walk at the limit, or if the visitor wants no more.
    size_t countBytes(qint64& total, size_t count) const
    {
        if (m_visitor.isDone())
            endWalk();
        total += static_cast<qint64>(count);
        if (total > mostExpandedBytes)
            endWalk(Tr::tr("the archive expands past the limit of %1 GiB; unpack it, and open the folder")
                        .arg(mostExpandedBytes >> 30));
        return count;
    }

    size_t readStream(std::span<char> buffer)
    {
        return m_decompressor ? countBytes(m_totals.streamBytes, m_decompressor->read(buffer))
                              : readFrom(m_stored, buffer);
    }

    /// Never past the end, where a cut-off archive would look whole.
    qint64 seek(qint64 offset, int origin)
    {
        const qint64 start = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? m_stored.pos() : m_stored.size();
        m_stored.seek(start + std::clamp(offset, -start, m_stored.size() - start));
        return m_stored.pos();
    }

    void visitMembers()
    {
        if (const QString compression = compressionOf(m_stored.peek(tarHeaderSize).toStdString());
            !compression.isEmpty())
            m_decompressor = Decompressor::of(m_stored, compression);
        LibarchiveInput input([this](std::span<char> buffer) { return readStream(buffer); },
                              m_decompressor ? LibarchiveInput::Seek() : std::bind_front(&ArchiveWalk::seek, this));
        archive_read_support_format_tar(input.handle());
        archive_read_support_format_zip(input.handle());
        archive_read_set_format_option(input.handle(), "tar", "read_concatenated_archives", "1");
        int status = input.open() ? ARCHIVE_OK : ARCHIVE_FATAL;
        while (status == ARCHIVE_OK) {
            archive_entry* entry = nullptr;
            status = archive_read_next_header(input.handle(), &entry);
            if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
                status = visit(input, entry);
        }
        input.rethrow();
        // The checksum comes last, and only it tells whether the members were right.
        for (std::vector<char> rest(chunkSize); m_decompressor && readStream(rest) > 0;) {
        }
        if (status != ARCHIVE_EOF && input.hasEnded())
            throw CutOffError(input.errorText());
        if (status != ARCHIVE_EOF)
            report(Problem::Kind::Incomplete, m_path,
                   Tr::tr("the archive is damaged (%1); the whole files before that were read").arg(input.errorText()));
    }

    /// Gives libarchive's status.
    int visit(const LibarchiveInput& input, archive_entry* entry)
    {
        countBytes(m_totals.memberBytes, 0);
        if (++m_totals.members > mostMembers)
            endWalk(Tr::tr("the archive has more than the limit of %1; unpack it, and open the folder")
                        .arg(counted(mostMembers, Tr::tr("member"), Tr::tr("members"))));
        if (!archive_entry_pathname(entry)) {
            report(Problem::Kind::Incomplete, m_path, Tr::tr("the name of a file in it cannot be decoded"));
            return ARCHIVE_OK;
        }
        const QString path = memberPath(m_path, archive_entry_pathname(entry));
        if (path.isEmpty() || archive_entry_filetype(entry) == AE_IFDIR || !m_visitor.wants(path))
            return ARCHIVE_OK;
        if (const char* target = archive_entry_hardlink(entry))
            m_visitor.onLink(path, memberPath(m_path, target));
        else if (const char* relative = archive_entry_symlink(entry))
            m_visitor.onLink(path, QDir::cleanPath(QDir(path.section(u'/', 0, -2)).filePath(fileNameText(relative))));
        else if (archive_entry_filetype(entry) != AE_IFREG)
            m_visitor.onOther(path);
        else
            return visitFile(input, path, archive_entry_size(entry));
        return ARCHIVE_OK;
    }

    /// `declaredSize` is 0 where the archive gives it only afterwards.
    int visitFile(const LibarchiveInput& input, const QString& path, qint64 declaredSize)
    {
        std::string bytes;
        while (true) {
            const la_ssize_t count = archive_read_data(input.handle(), m_chunk.data(), m_chunk.size());
            if (count == ARCHIVE_FATAL)
                return ARCHIVE_FATAL;
            if (count == 0)
                break;
            if (count < 0) { // a zip's members are encrypted, compressed and verified one by one
                report(Problem::Kind::Unreadable, path, Tr::tr("cannot be read: %1").arg(input.errorText()));
                return ARCHIVE_OK;
            }
            bytes.append(m_chunk.data(), countBytes(m_totals.memberBytes, count));
            const qint64 size = std::max<qint64>(declaredSize, std::ssize(bytes));
            // Sooner than for a file, since a checkpoint is a zip of many arrays.
            if (size >= 1 << 20 && bytes.size() >= tarHeaderSize && beginsLikeNoResult(bytes, size)) {
                m_visitor.onOther(path);
                return ARCHIVE_OK;
            }
            if (size > maxContentSize) {
                report(Problem::Kind::Unreadable, path, Tr::tr("is larger than the limit of 1 GiB"));
                return ARCHIVE_OK;
            }
            bytes.reserve(size + Content::padding);
        }
        QBuffer member;
        member.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
        member.open(QIODevice::ReadOnly);
        if (isArchive(member))
            ArchiveWalk(member, path, m_visitor, m_totals, m_depth + 1).run();
        else
            m_visitor.onFile(path, std::move(bytes));
        return ARCHIVE_OK;
    }

    QIODevice& m_stored;
    QString m_path;
    const ArchiveVisitor& m_visitor;
    Totals& m_totals;
    int m_depth;
    std::unique_ptr<Decompressor> m_decompressor;
    std::vector<char> m_chunk = std::vector<char>(chunkSize);
};

} // namespace

bool beginsLikeArchive(std::string_view head)
{
    constexpr size_t tarMarkOffset = 257;
    const bool isTar = head.size() >= tarHeaderSize && head.substr(tarMarkOffset).starts_with("ustar") &&
                       !looksLikeText(head.substr(0, tarHeaderSize));
    return isTar || head.starts_with("PK\x03\x04");
}

bool isArchive(QIODevice& stored)
{
    std::string head = stored.peek(tarHeaderSize).toStdString();
    if (const QString compression = compressionOf(head); !compression.isEmpty()) {
        const auto rewind = qScopeGuard([&] { stored.seek(0); });
        try {
            head.resize(tarHeaderSize);
            head.resize(Decompressor::of(stored, compression)->read(head));
        } catch (const ReadError&) {
            return false; // reading it as a single file says what is wrong
        }
    }
    return beginsLikeArchive(head);
}

void walkArchive(QIODevice& stored, const QString& path, const ArchiveVisitor& visitor)
{
    // libarchive gives names in the thread's locale, and CI often runs in one that has only ASCII.
#ifdef LC_CTYPE_MASK
    static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto restore = qScopeGuard([usual = uselocale(utf8)] { uselocale(usual); });
#endif
    try {
        Totals totals;
        ArchiveWalk(stored, path, visitor, totals, 1).run();
    } catch (const WalkEnded& ended) {
        if (!ended.cause.isEmpty())
            visitor.onProblem({.path = path, .cause = ended.cause});
    }
}

} // namespace benchlens
