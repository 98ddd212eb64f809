#include "formats/arrays/arrays.h"
#include "formats/content_reading.h"
#include "results/tensor.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;

class SafetensorsTest : public QObject
{
    Q_OBJECT

private slots:
    /// A library stores each tensor as a file of its own.
    void aTensorOfUnknownTypeCanBeWrittenAgain()
    {
        const std::string header = R"({"scales":{"dtype":"F8_E8M0","shape":[1],"data_offsets":[0,1]}})";
        std::string file(8, '\0');
        file.front() = static_cast<char>(header.size());
        const Reading first = readBytes(file + header + "x", "first.safetensors");
        QCOMPARE(first.runs.size(), size_t{1});

        const QByteArray written = safetensorsFileOf("scales", *first.runs.front().tensor);
        const Reading second = readBytes(written.toStdString(), "second.safetensors");
        QCOMPARE(second.runs.size(), size_t{1});
        QCOMPARE(second.runs.front().tensor->dtype, QString("F8_E8M0"));
    }
};

BENCHLENS_SUITE(SafetensorsTest)
#include "safetensors_test.moc"
