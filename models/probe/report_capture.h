#pragma once

#include <QString>

#include <thread>

/// Google Benchmark truncates the file that BENCHMARK_OUT names, so of several programs only the last would count.
namespace benchlens {

/// Sees what happens to a file that does not exist yet.
class FileUseWatch
{
public:
    struct Use {
        bool wasWrittenAgain = false; ///< also where the system could not tell
        bool wasRead = false;
    };

    explicit FileUseWatch(const QString& path);
    ~FileUseWatch();
    FileUseWatch(const FileUseWatch&) = delete;
    FileUseWatch& operator=(const FileUseWatch&) = delete;

    Use finish() const;

private:
    QByteArray m_name;
    int m_events;
};

/// A named pipe in place of a file. It keeps what every writer writes. Throws ProbeError.
class CollectingPipe
{
public:
    explicit CollectingPipe(QString path);
    ~CollectingPipe();
    CollectingPipe(const CollectingPipe&) = delete;
    CollectingPipe& operator=(const CollectingPipe&) = delete;

    /// Once the writers have ended: puts a file with all their bytes in its place. False if one replaced the pipe.
    bool turnIntoFile();

private:
    void stop();

    QString m_path;
    int m_readEnd = -1;
    int m_writeEnd = -1; ///< so that the reader sees no end between two writers
    QByteArray m_bytes;
    std::thread m_reader;
};

} // namespace benchlens
