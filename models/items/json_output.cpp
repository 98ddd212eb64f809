#include "items/json_output.h"

#include "items/table_text.h"

#include <QJsonDocument>

namespace benchlens {

QJsonArray JsonOutput::list(int count, Element element)
{
    if (count == 0)
        return {};
    m_lists.emplace_back(count, std::move(element));
    return {QString(m_markStart) + QString::number(m_lists.size() - 1)};
}

void JsonOutput::write(const QJsonObject& content, const std::function<void(const QByteArray&)>& take) const
{
    constexpr qsizetype pieceSize = 1 << 16;
    QByteArray piece;
    for (const QByteArray& line : jsonDocument(content).chopped(1).split('\n')) {
        const qsizetype mark = line.indexOf(m_markStart);
        if (mark < 0) {
            piece += line + '\n';
            continue;
        }
        const QByteArray indent = line.first(mark - 1);
        const auto& [count, element] = m_lists.at(line.sliced(mark + m_markStart.size()).chopped(1).toInt());
        for (int place = 0; place < count; ++place) {
            piece += indent + QJsonDocument(element(place)).toJson().chopped(1).replace('\n', '\n' + indent);
            piece += place + 1 < count ? ",\n" : "\n";
            if (piece.size() > pieceSize)
                take(std::exchange(piece, {}));
        }
    }
    take(piece);
}

} // namespace benchlens
