#pragma once

#include <QStringDecoder>

namespace benchlens {

/// Hands a command's output on in whole lines and without private keys, so that masking a line at a time is enough.
class OutputLines
{
public:
    /// Holds an unfinished line back, unless the output `hasEnded`.
    QString take(const QByteArray& bytes, bool hasEnded);

private:
    QStringDecoder m_decode{QStringDecoder::Utf8};
    QString m_unfinished;
    bool m_isInKey = false;
};

/// At most that many characters from the end, and no line in part: a secret is known by how its line begins.
QString lastLines(const QString& text, qsizetype length);

} // namespace benchlens
