#include "sources/files/archive_reading.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/containers/archive.h"
#include "formats/content_reading.h"
#include "sources/files/companions.h"
#include "sources/files/rereading.h"

#include <QBuffer>
#include <QFile>
#include <QRegularExpression>
#include <QtConcurrentRun>

#include <algorithm>
#include <deque>

namespace benchlens {
namespace {

/// As a folder is walked: its files, and then each folder in it.
bool comesBefore(QStringView left, QStringView right)
{
    const qsizetype shared = std::ranges::mismatch(left, right).in1 - left.begin();
    const qsizetype start = left.first(shared).lastIndexOf(u'/') + 1;
    const qsizetype leftEnd = left.indexOf(u'/', start);
    const qsizetype rightEnd = right.indexOf(u'/', start);
    if ((leftEnd < 0) != (rightEnd < 0))
        return leftEnd < 0;
    return naturalLess(left.mid(start, leftEnd < 0 ? -1 : leftEnd - start),
                       right.mid(start, rightEnd < 0 ? -1 : rightEnd - start));
}

/// A wheel or a model's checkpoint is an archive too, and its empty files are no killed runs.
bool hintsAtResults(const QString& path, const Reading& reading)
{
    static const QRegularExpression resultName(R"(\.(json|pb|pbtxt|textproto|tfrecord)$)");
    return reading.isUnreadKind || (!reading.isForeign && (!reading.isEmpty || path.contains(resultName)));
}

/// One thread streams the archive while others parse its members.
class MemberReader
{
public:
    MemberReader(QString wanted, ReadOptions options)
        : m_wanted(std::move(wanted))
        , m_options(std::move(options))
    {
    }

    std::vector<FileReading> read(QIODevice& stored, const QString& path, const Cancellation& cancellation) &&
    {
        const auto wants = [this](const QString& member) {
            m_names.append(member);
            return isAtOrBelow(member, m_wanted) || isAtOrBelow(m_wanted, member);
        };
        walkArchive(stored, path,
                    {wants,
                     [&](const QString& member, std::string bytes) { parse(member, std::move(bytes), stored.size()); },
                     [this](const QString& link, const QString& target) { m_links.insert(link, target); },
                     [this](const QString& member) { keep({member, foreignReading(member)}); },
                     [this](const Problem& problem) { m_problems.push_back(problem); },
                     [&] { return cancellation.isRequested(); }});
        while (!m_parsing.empty())
            collectOldest();
        readAgainWithCompanions(stored, path, cancellation);
        if (isLargeAndBrokenWithoutResults(stored, path))
            return {{m_wanted, {.problems = m_problems, .isForeign = true}}};
        judgeLinks();
        return finish(path);
    }

private:
    struct Parsing {
        QString path;
        size_t size;
        QFuture<Reading> reading;
        std::shared_ptr<QStringList> companions; ///< that it asked for
    };

    /// An archive has no index, so one more pass fetches what members asked for, and a third reads those again.
    void readAgainWithCompanions(QIODevice& stored, const QString& archive, const Cancellation& cancellation)
    {
        const QSet<QString> present(m_names.begin(), m_names.end());
        QSet<QString> askers;
        QSet<QString> wanted;
        for (const auto& [member, asked] : std::exchange(m_asked, {})) {
            if (present.contains(asked)) {
                askers.insert(member);
                wanted.insert(asked);
            }
        }
        const auto visit = [&](const QSet<QString>& paths, const decltype(ArchiveVisitor::onFile)& onFile) {
            QSet<QString> holders = paths; // and the archives that they lie in
            for (QString path : paths) {
                while (!(path = path.section(u'/', 0, -2)).isEmpty())
                    holders.insert(path);
            }
            const auto ignore = [](const auto&...) {};
            if (!paths.isEmpty() && stored.seek(0))
                walkArchive(stored, archive,
                            {[&](const QString& path) { return holders.contains(path); }, onFile, ignore, ignore,
                             ignore, [&] { return cancellation.isRequested(); }});
        };
        QHash<QString, SharedBytes> companions;
        qint64 size = 0;
        visit(wanted, [&](const QString& path, std::string bytes) {
            size += std::ssize(bytes);
            if (size > maxContentSize)
                throw ReadError(Tr::tr("holds more than the limit of 1 GiB of files that belong to others; unpack it"));
            companions.insert(path, std::make_shared<const std::string>(std::move(bytes)));
        });
        m_companions = companions;
        visit(askers, [&](const QString& path, std::string bytes) {
            m_files.erase(path);
            parse(path, std::move(bytes), stored.size());
        });
        while (!m_parsing.empty())
            collectOldest();
    }

    void parse(const QString& path, std::string bytes, size_t archiveSize)
    {
        constexpr size_t mostWaitingBytes = size_t{16} << 20;
        constexpr size_t mostWaitingFiles = 256;
        const size_t size = bytes.size();
        while (!m_parsing.empty() && (m_waitingBytes + size > mostWaitingBytes || m_parsing.size() > mostWaitingFiles))
            collectOldest();
        m_waitingBytes += size;
        const auto asked = std::make_shared<QStringList>();
        const auto open = [asked, known = m_companions](const QString& companion) {
            asked->append(companion);
            return known.value(companion);
        };
        const auto work = [path, options = m_options, archiveSize, open,
                           held = std::make_shared<std::string>(std::move(bytes))] {
            return guardedReading(path, options, [&] { return Content(std::move(*held), archiveSize); }, open);
        };
        m_parsing.push_back({path, size, QtConcurrent::run(work), asked});
    }

    void collectOldest()
    {
        Parsing& oldest = m_parsing.front();
        keep({oldest.path, oldest.reading.takeResult()});
        for (const QString& companion : std::as_const(*oldest.companions))
            m_asked.emplace_back(oldest.path, companion);
        m_waitingBytes -= oldest.size;
        m_parsing.pop_front();
    }

    void keep(FileReading file)
    {
        if (m_files.contains(file.path))
            file.reading.problems.push_back(
                {Problem::Kind::Warning, file.path,
                 Tr::tr("is in the archive more than once; as on unpacking, the last counts")});
        m_files[file.path] = std::move(file.reading);
    }

    /// As a checkpoint is while it is being written.
    bool isLargeAndBrokenWithoutResults(const QIODevice& stored, const QString& archive) const
    {
        return stored.size() >= largeFileSize && m_problems.size() == 1 && m_problems.front().path == archive &&
               std::ranges::none_of(m_files, [](const auto& file) { return hintsAtResults(file.first, file.second); });
    }

    /// What a link leads to within the archive is read under its own name.
    void judgeLinks()
    {
        m_names.sort();
        const auto exists = [this](const QString& path) {
            const auto below = std::ranges::lower_bound(m_names, QString(path + u'/'));
            return std::ranges::binary_search(m_names, path) || (below != m_names.end() && isAtOrBelow(*below, path));
        };
        for (const auto& [link, target] : m_links.asKeyValueRange()) {
            if (!exists(target))
                m_problems.push_back({.path = link, .cause = Tr::tr("the link leads out of the archive, or nowhere")});
            else if (!isAtOrBelow(target, m_wanted))
                m_problems.push_back(
                    {.path = link, .cause = Tr::tr("is a link in an archive; name its target, %1").arg(target)});
            else
                keep({link, foreignReading(link)});
        }
    }

    std::vector<FileReading> finish(const QString& archive)
    {
        QSet<QString> untrusted;
        for (const Problem& problem : m_problems) {
            if (problem.kind == Problem::Kind::Unreadable)
                untrusted.insert(problem.path);
        }
        std::vector<FileReading> files;
        for (auto& [path, reading] : m_files) {
            if (isAtOrBelow(path, m_wanted) && !isAtOrBelowAny(path, untrusted))
                files.push_back({path, std::move(reading)});
        }
        std::ranges::sort(files, comesBefore, &FileReading::path);
        for (const Problem& problem : m_problems) {
            // Damage to the archive is damage to the part of it that was asked for.
            files.push_back({isAtOrBelow(problem.path, m_wanted) ? problem.path : m_wanted, {.problems = {problem}}});
        }
        if (std::ranges::any_of(files,
                                [](const FileReading& file) { return hintsAtResults(file.path, file.reading); }) ||
            (files.size() == 1 && files.front().path == m_wanted))
            return files;
        const QString cause = files.empty() && m_wanted != archive
                                  ? Tr::tr("there is no such file or folder in the archive")
                                  : Tr::tr("holds no result file");
        return {{m_wanted, {.problems = {{.path = m_wanted, .cause = cause}}, .isForeign = true}}};
    }

    QString m_wanted;
    ReadOptions m_options;
    QStringList m_names;
    QMap<QString, QString> m_links;
    std::vector<std::pair<QString, QString>> m_asked; ///< a member, and a companion of it
    QHash<QString, SharedBytes> m_companions;
    std::deque<Parsing> m_parsing;
    size_t m_waitingBytes = 0;
    std::map<QString, Reading> m_files;
    std::vector<Problem> m_problems;
};

} // namespace

std::vector<FileReading> readFileOrArchive(const QString& path, const ReadOptions& options,
                                           const Cancellation& cancellation)
{
    std::vector<FileReading> files;
    std::optional<Problem> problem = problemIn([&] {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
            file.setFileName(storedFileOf(path));
            openForReading(file);
        }
        QBuffer piped; // a pipe cannot go back to its start
        if (file.isSequential()) {
            piped.setData(QByteArray::fromStdString(storedBytesOf(file)));
            piped.open(QIODevice::ReadOnly);
        }
        QIODevice& stored = piped.isOpen() ? static_cast<QIODevice&>(piped) : file;
        if (isArchive(stored))
            files = MemberReader(path, options).read(stored, file.fileName(), cancellation);
        else if (file.fileName() == path)
            files.push_back({path, readDevice(stored, path, options, openCompanion)});
        else
            throw ReadError(Tr::tr("there is no such file or folder"));
    });
    if (!problem)
        return files;
    problem->path = path;
    return {{path, {.problems = {*problem}}}};
}

} // namespace benchlens
