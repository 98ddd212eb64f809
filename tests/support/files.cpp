#include "support/files.h"

#include <QDir>

namespace benchlens::test {

QString dataPath(const QString& path)
{
    return QDir::cleanPath(BENCHLENS_TEST_DATA "/" + path);
}

QString corpusPath(const QString& path)
{
    return QDir::cleanPath(BENCHLENS_CORPUS "/" + path);
}

QByteArray contentOf(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("cannot read %s", qPrintable(path));
    return file.readAll();
}

bool isAlive(const QString& pidFile)
{
    return QFile::exists("/proc/" + contentOf(pidFile).trimmed());
}

QByteArray oddlyNamedRun(int seconds)
{
    QByteArray entries;
    for (const QByteArray name : {"<img src=x>", "=1+1", "a|b", "\\033[2Jµ"})
        entries += "entry { name: '" + name + "' wall_time: " + QByteArray::number(seconds) + " } ";
    return "entries { " + entries + "}";
}

QString Scratch::path(const QString& name) const
{
    return QDir::cleanPath(m_folder.filePath(name));
}

QString Scratch::write(const QString& name, const QByteArray& content) const
{
    QFile file(path(name));
    if (!QFileInfo(file).dir().mkpath(".") || !file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

} // namespace benchlens::test
