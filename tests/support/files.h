#pragma once

#include <QFileInfo>
#include <QTemporaryDir>

namespace benchlens::test {

/// A path below `tests/data`.
QString dataPath(const QString& path);

/// A path below the corpus, which may be absent: see BENCHLENS_NEEDS_CORPUS.
QString corpusPath(const QString& path = {});

QByteArray contentOf(const QString& path);

/// Whether the process whose id is in that file still runs.
bool isAlive(const QString& pidFile);

/// TestResults text with benchmarks whose names look like markup, a formula, a table and an escape code.
QByteArray oddlyNamedRun(int seconds);

/// A temporary folder to write files into.
class Scratch
{
public:
    QString path(const QString& name = {}) const;
    /// Makes the folders on the way, and gives the file's path.
    QString write(const QString& name, const QByteArray& content) const;

private:
    QTemporaryDir m_folder;
};

} // namespace benchlens::test

#define BENCHLENS_NEEDS_CORPUS()                                                                                       \
    if (!QFileInfo::exists(benchlens::test::corpusPath()))                                                             \
    QSKIP("no corpus: set BENCHLENS_CORPUS in CMake")
