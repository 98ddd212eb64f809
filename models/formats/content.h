#pragma once

#include "base/problem.h"

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

class QFile;
class QIODevice;

namespace benchlens {

inline constexpr qint64 maxContentSize = qint64(1) << 30;
inline constexpr int maxNesting = 100;

/// Thrown inside `formats` only; its public functions turn it into a Problem.
class ReadError : public std::exception
{
public:
    explicit ReadError(QString why, Place where = {})
        : cause(std::move(why))
        , place(where)
    {
    }

    QString cause;
    Place place;
};

using SharedBytes = std::shared_ptr<const std::string>;
/// Gives the stored bytes of the file at a path; null where there is none.
using FileOpener = std::function<SharedBytes(const QString& path)>;

/// A file's bytes, decompressed, and the same as UTF-8 if they are text.
class Content
{
public:
    /// simdjson reads this far past the end of a text, so every buffer here has the room.
    static constexpr size_t padding = 64;

    /// A member of an archive takes no more room on disk than the whole archive does.
    explicit Content(std::string stored, size_t archiveSize = SIZE_MAX);

    std::string_view bytes() const { return *m_bytes; }
    /// For a value that points into the bytes.
    std::shared_ptr<const std::string> sharedBytes() const { return m_bytes; }
    /// Empty for binary content.
    std::string_view text() const;

    /// Before decompression.
    size_t storedSize() const { return m_storedSize; }
    /// Throws ReadError for what expands far more than results do. Parsing a text takes several times its size.
    void requireModestExpansion() const;
    size_t hash() const { return m_hash; }
    /// "gzip", "zstd" and so on, or empty.
    const QString& compression() const { return m_compression; }

    void setLocation(const QString& path, const FileOpener& open)
    {
        m_path = path;
        m_open = open;
    }
    const QString& path() const { return m_path; }
    /// Another file that belongs to this one, by its path from this one's folder; null if it is out of reach.
    /// Ask for all of them before giving up, since an archive learns from the questions what to keep.
    SharedBytes companion(const QString& relativePath) const;

private:
    std::shared_ptr<std::string> m_bytes;
    std::optional<std::string> m_decoded; ///< for text with a byte-order mark
    bool m_isText = false;
    size_t m_storedSize = 0;
    size_t m_hash = 0;
    QString m_compression;
    QString m_path;
    FileOpener m_open;
};

/// From this size on, a checkpoint or a core dump is known by its first bytes, so that it need be neither read nor
/// within the limits.
inline constexpr qint64 largeFileSize = qint64(64) << 20;

/// Only for a file of a megabyte or more.
bool beginsLikeNoResult(std::string_view head, qint64 size);

/// By its first bytes.
bool looksLikeText(std::string_view bytes);

/// These two throw ReadError.
void openForReading(QFile& file);
std::string storedBytesOf(QIODevice& device);

Place placeAt(std::string_view text, size_t offset);

/// The places of rising offsets, in one pass over the text.
class PlaceCounter
{
public:
    explicit PlaceCounter(std::string_view text)
        : m_text(text)
    {
    }

    Place advanceTo(size_t offset)
    {
        const size_t from = std::exchange(m_offset, offset);
        return m_place = placeAt(m_text.substr(from), offset - from).countedFrom(m_place);
    }

private:
    std::string_view m_text;
    size_t m_offset = 0;
    Place m_place{1, 1};
};

/// Throws ReadError, with the line counted from `firstLine`. Only what is parsed is checked, not the log lines around
/// it.
void requireUtf8(std::string_view text, int firstLine = 1);

/// Whatever `read` throws, as a problem without a path.
std::optional<Problem> problemIn(const std::function<void()>& read);

/// Calls `use` with the content that `load` gives.
std::optional<Problem> tryContent(const std::function<Content()>& load, const std::function<void(const Content&)>& use);

/// Calls its argument with each content that a run was read from, and gives the first problem.
using ContentSource = std::function<std::optional<Problem>(const std::function<void(const Content&)>&)>;

} // namespace benchlens
