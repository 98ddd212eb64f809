#pragma once

#include <QString>

#include <cstdint>
#include <variant>

namespace benchlens {

/// Where in a file something went wrong. Lines and columns count from 1, bytes from 0.
struct Place {
    int line = 0;
    int column = 0;
    qint64 byte = -1;

    /// For a place within a part of a text, where that part begins at `start`.
    Place countedFrom(const Place& start) const;
    /// "line 4, column 7", "byte 120", or empty.
    QString describe() const;
};

struct Problem {
    enum class Kind : std::uint8_t {
        Note,       ///< nothing is missing
        Warning,    ///< nothing is missing, but the file can be understood in another way
        Incomplete, ///< some results were read and others are lost
        Unreadable, ///< nothing was read
        Unwritten,  ///< the path is an output
    };

    Kind kind = Kind::Unreadable;
    QString path;
    QString cause;
    Place place;
    bool wasNamed = false;      ///< the user named this path, rather than a folder above it
    bool needsPassword = false; ///< the path is a server that wants one
    bool needsColumns = false;  ///< the path is a table, and saying what its columns hold may mend it

    bool isLoss() const { return kind == Kind::Incomplete || kind == Kind::Unreadable; }
    /// "path: line 4, column 7: cause".
    QString describe() const;
};

template <class Value>
using OrProblem = std::variant<Value, Problem>;

} // namespace benchlens
