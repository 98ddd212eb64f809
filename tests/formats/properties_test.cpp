#include "formats/readings.h"
#include "formats/tensorflow/conversion.h"
#include "results/tensor.h"
#include "results/tuning.h"
#include "sources/files/rereading.h"
#include "support/suites.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <cmath>
#include <random>

using namespace benchlens;
using namespace benchlens::test;

namespace {

QStringList linesOf(const Run& run)
{
    QStringList lines;
    if (run.tensor) {
        for (qint64 index = 0; index < run.tensor->count; ++index)
            lines.append(run.tensor->type.isNumeric()
                             ? QString::number(static_cast<double>(run.tensor->elementAt(index).real()))
                             : QString::fromLatin1(QByteArrayView(run.tensor->stringAt(index))));
        return lines;
    }
    for (const TunedOp& op : run.tuning->ops) {
        lines.append(op.hlo);
        for (const Candidate& candidate : op.candidates)
            lines.last() += QString::number(candidate.realSeconds().value_or(-1));
    }
    return lines;
}

} // namespace

class PropertiesTest : public QObject
{
    Q_OBJECT

private slots:
    void anyRunSurvivesEveryEncoding()
    {
        std::mt19937 dice(1);
        const auto number = [&] { return std::ldexp(1 + dice(), static_cast<int>(dice() % 1800) - 900); };
        const QString letters = "ab/<>\"'\\ \n\t{}µ中#%";
        const Scratch scratch;
        for (int round = 0; round < 100; ++round) {
            QString name = "b";
            while (dice() % 8 != 0)
                name += letters[static_cast<qsizetype>(dice() % letters.size())];
            const Samples times = {number(), number()};
            const Samples scores = {-number(), number()};
            QJsonArray entries;
            for (int i = 0; i < 2; ++i)
                entries.append(QJsonObject{{"name", name},
                                           {"wallTime", times[i]},
                                           {"metrics", QJsonArray{QJsonObject{{"name", name}, {"value", scores[i]}}}}});
            QByteArray bytes = QJsonDocument(QJsonObject{{"entries", QJsonObject{{"entry", entries}}}}).toJson();
            for (const Encoding encoding : {Encoding::Binary, Encoding::Text, Encoding::Json}) {
                const Run run = runAt(scratch.write("run", bytes));
                bytes = std::get<Converted>(convertRun(run, contentsOf(run), encoding, Secrets::Shown)).bytes;
                QVERIFY2(std::ranges::equal(samplesOf(runIn(bytes), name), times), bytes);
                QVERIFY2(std::ranges::equal(samplesOf(runIn(bytes), name, name), scores), bytes);
            }
        }
    }

    void aCutTensorOrAutotuneFileHasNoSilentlyWrongNumber()
    {
        for (const char* name : {"tensors/half.pb", "tensors/strings.json", "tensors/complex_fill.pb",
                                 "tensors/int64.pbtxt", "xla/log.textproto", "xla/new.textproto"}) {
            const QByteArray bytes = contentOf(dataPath(name));
            const QStringList whole = linesOf(readingOf(bytes).runs.at(0));
            for (qsizetype size = 1; size < bytes.size(); ++size) {
                const Reading reading = readingOf(bytes.first(size));
                const QByteArray where = name + (" at " + QByteArray::number(size));
                QVERIFY2(!reading.runs.empty() || !reading.problems.empty(), where);
                // A tensor's values may be filled in, which the format allows, and the reader then says so.
                if (reading.runs.empty() || (reading.runs.front().tensor && !reading.problems.empty()))
                    continue;
                const QStringList part = linesOf(reading.runs.front());
                QVERIFY2(part == whole.mid(0, part.size()), where);
            }
        }
    }
};

BENCHLENS_SUITE(PropertiesTest)
#include "properties_test.moc"
