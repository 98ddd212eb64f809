#include "items/json_output.h"
#include "items/table_text.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;

class JsonOutputTest : public QObject
{
    Q_OBJECT

private slots:
    void thePiecesAreQtsOwnTextOfTheWhole()
    {
        const auto element = [](int place) {
            return QJsonObject{{"name", "a\nb"}, {"values", QJsonArray{place, 0.5}}};
        };
        const auto document = [](const auto& listOf) {
            return QJsonObject{
                {"z", listOf(1)}, {"none", listOf(0)}, {"a", QJsonArray{QJsonObject{{"rows", listOf(3000)}}}}};
        };
        const QJsonObject whole = document([&](int count) {
            QJsonArray list;
            while (list.size() < count)
                list.append(element(static_cast<int>(list.size())));
            return list;
        });
        JsonOutput output;
        QByteArrayList pieces;
        output.write(document([&](int count) { return output.list(count, element); }),
                     [&](const QByteArray& piece) { pieces.append(piece); });
        QCOMPARE(pieces.join(), jsonDocument(whole));
        QVERIFY(pieces.size() > 3);
    }
};

BENCHLENS_SUITE(JsonOutputTest)
#include "json_output_test.moc"
