#include "cli/program.h"
#include "support/suites.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

using namespace benchlens::test;

namespace {

QByteArray tensorText(const QByteArray& dtype, const QList<qint64>& shape, const QByteArray& values)
{
    QByteArray dims;
    for (const qint64 size : shape)
        dims += "dim { size: " + QByteArray::number(size) + " } ";
    return "dtype: " + dtype + "\ntensor_shape { " + dims + "}\n" + values + '\n';
}

Outcome shown(const QByteArray& content, const QStringList& options = {"--format", "json"})
{
    const Scratch scratch;
    return program(QStringList{"tensor", "show", scratch.write("t", content)} + options);
}

Outcome diffed(const QByteArray& a, const QByteArray& b, const QStringList& options = {})
{
    const Scratch scratch;
    return program(
        QStringList{"tensor", "diff", scratch.write("a", a), scratch.write("b", b), "--check", "--format", "json"} +
        options);
}

QJsonArray listOf(const QByteArray& json)
{
    return QJsonDocument::fromJson(json).array();
}

/// An element as Python printed it, in the form that the JSON output has.
QJsonValue fromPython(const QString& dtype, const QString& text)
{
    if (dtype == "DT_STRING") {
        const QByteArray bytes = QByteArray::fromHex(text.toLatin1());
        return bytes.isValidUtf8() ? QJsonValue(QString(bytes)) : QJsonObject{{"hex", text}};
    }
    if (dtype.contains("COMPLEX")) {
        const auto parts = QRegularExpression(R"((?:(-?[\d.]+)\+)?([\d.]+)j)").match(text);
        return QJsonArray{parts.captured(1).toDouble(), parts.captured(2).toDouble()};
    }
    const QHash<QString, QJsonValue> words = {
        {"True", true}, {"False", false}, {"nan", "NaN"}, {"inf", "Infinity"}, {"-inf", "-Infinity"}};
    return dtype.endsWith("INT64") ? text : words.value(text, text.toDouble());
}

} // namespace

class TensorCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void theCorpusDecodesAsTensorFlowDecodesIt()
    {
        BENCHLENS_NEEDS_CORPUS();
        const QDir folder(corpusPath("made/tensors"));
        const QJsonObject all = QJsonDocument::fromJson(contentOf(folder.filePath("expected.json"))).object();
        const QFileInfoList files = folder.entryInfoList({"*.*.*"}, QDir::Files);
        QVERIFY(files.size() > 100);
        for (const QFileInfo& file : files) {
            const QJsonValue expected = all[file.completeBaseName()];
            const Outcome outcome = program({"tensor", "show", file.filePath(), "--format", "json"});
            QVERIFY2(outcome.status == (expected["cpp"].isArray() ? 0 : 2), qPrintable(file.fileName() + outcome.err));
            if (outcome.status != 0)
                continue;
            QJsonArray values;
            for (const QJsonValueConstRef value : expected["cpp"].toArray())
                values.append(fromPython(expected["dtype"].toString(), value.toString()));
            QCOMPARE(outcome.json("dtype"), expected["dtype"]);
            QCOMPARE(outcome.json("shape"), expected["shape"]);
            QVERIFY2(outcome.json("values") == values, qPrintable(file.fileName() + outcome.out));
        }
    }

    void extremeElements_data()
    {
        QTest::addColumn<QByteArray>("dtype");
        QTest::addColumn<QByteArray>("field");
        QTest::addColumn<QByteArray>("values");
        const auto row = [](const QByteArray& dtype, const QByteArray& field, const QByteArray& values) {
            QTest::newRow(dtype) << dtype << field << values;
        };
        // The largest number, the smallest subnormal and the special patterns, from each format's definition.
        row("DT_HALF", "half_val: [31743, 1, 64512]", R"([65504, 5.9604644775390625e-8, "-Infinity"])");
        row("DT_BFLOAT16", "half_val: [16256, 32704, 49152]", R"([1, "NaN", -2])");
        row("DT_FLOAT8_E5M2", R"(float8_val: "\x7b\x01\x7c")", R"([57344, 1.52587890625e-5, "Infinity"])");
        row("DT_FLOAT8_E4M3FN", R"(float8_val: "\x7e\x01\xff")", R"([448, 0.001953125, "NaN"])");
        row("DT_FLOAT8_E4M3FNUZ", R"(float8_val: "\x7f\x01\x80")", R"([240, 0.0009765625, "NaN"])");
        row("DT_FLOAT8_E4M3B11FNUZ", R"(float8_val: "\xff\x01\x80")", R"([-30, 0.0001220703125, "NaN"])");
        row("DT_FLOAT8_E5M2FNUZ", R"(float8_val: "\x7f\x01\x80")", R"([57344, 7.62939453125e-6, "NaN"])");
        row("DT_INT4", R"(tensor_content: "\x0d\xfd\x07")", "[-3, -3, 7]");
        row("DT_UINT16", "int_val: [65535, 1]", "[65535, 1, 1]");
        row("DT_FLOAT_REF", "float_val: 2.5", "[2.5, 2.5, 2.5]");
        row("DT_INT64", "int64_val: [-9223372036854775808, 9007199254740993]",
            R"(["-9223372036854775808", "9007199254740993", "9007199254740993"])");
        row("DT_UINT64", "uint64_val: [18446744073709551615, 0]", R"(["18446744073709551615", "0", "0"])");
        row("DT_STRING", R"(tensor_content: "\x02\x00\x01ab\xff")", R"(["ab", "", {"hex": "ff"}])");
    }

    void extremeElements()
    {
        QFETCH(QByteArray, dtype);
        QFETCH(QByteArray, field);
        QFETCH(QByteArray, values);
        QCOMPARE(shown(tensorText(dtype, {3}, field)).json("values"), listOf(values));
    }

    void statisticsAreOfTheFiniteValues()
    {
        const QJsonValue found =
            shown(tensorText("DT_DOUBLE", {11}, "double_val: [nan, inf, -inf, 2, 4, 4, 4, 5, 5, 7, 9]"))
                .json("statistics");
        QCOMPARE(found,
                 QJsonDocument::fromJson(R"({"min":2,"max":9,"mean":5,"deviation":2,"nan":1,"infinite":2,"zero":0})")
                     .object());
        const QByteArray neighbours = "int64_val: [9007199254740992, 9007199254740993]";
        QCOMPARE(shown(tensorText("DT_INT64", {2}, neighbours)).json("statistics")["max"], "9007199254740993");
        QCOMPARE(shown(tensorText("DT_INT64", {2}, neighbours)).json("statistics")["deviation"], 0.5);
    }

    void aTinyFileMayDescribeAHugeTensor()
    {
        const QByteArray huge = tensorText("DT_FLOAT", {1'000'000, 1'000'000}, "float_val: [3, 0]");
        const Outcome outcome = shown(huge);
        QCOMPARE(outcome.json("values").toArray().size(), 1000);
        QCOMPARE(outcome.json("statistics")["zero"].toInteger(), 999'999'999'999);
        QCOMPARE(outcome.json("statistics")["mean"].toDouble() * 1e12, 3);
        const Outcome diff = diffed(huge, tensorText("DT_INT8", {1'000'000, 1'000'000}, "int_val: 3"));
        QCOMPARE(diff.json("outside").toInteger(), 999'999'999'999);

        const Scratch scratch;
        for (const char* kind : {"heatmap", "histogram"}) {
            QCOMPARE(program({"chart", kind, scratch.write("t", huge), "-o", scratch.path("c.svg")}).status, 0);
            BENCHLENS_CONTAINS(contentOf(scratch.path("c.svg")), "DT_FLOAT [1000000, 1000000]");
        }
    }

    void onlyACellShortensALongString()
    {
        const QByteArray value = "a" + QByteArray("é").repeated(2500);
        const QByteArray text = tensorText("DT_STRING", {}, "string_val: '" + value + "'");
        BENCHLENS_CONTAINS(shown(text, {}).out, " a" + QString("é").repeated(99) + "… (5,001 bytes)");
        QCOMPARE(shown(text).json("values")[0], QString(value));
    }

    void aSliceIsChosenAsInNumPy()
    {
        const QByteArray cube = tensorText("DT_INT32", {2, 2, 2}, "int_val: [0, 1, 2, 3, 4, 5, 6, 7]");
        QCOMPARE(shown(cube, {"--slice", ":,-1,:", "--format", "json"}).json("values"), listOf("[2, 3, 6, 7]"));
        QCOMPARE(shown(cube, {"--slice", "2,:,:"}).status, 2);
    }

    void faultsAreNamed()
    {
        const QList<std::pair<QByteArray, const char*>> faults = {
            {tensorText("DT_FLOAT", {2}, R"(tensor_content: "abcde")"), "has 5 bytes, but the shape [2]"},
            {tensorText("DT_FLOAT", {1LL << 40, 1LL << 40}, ""), "overflows"},
            {tensorText("DT_FLOAT", {-1}, ""), "unknown or negative"},
            {tensorText("DT_FLOAT", {2}, "double_val: [1, 2]"), "the values are in double_val"},
            {tensorText("DT_STRING", {1LL << 40}, R"(tensor_content: "\x01a")"), "do not fit"},
            {QByteArray::fromHex("080112041202080222080000803f"), "cut off"},
            {R"({"dtype": "DT_UINT8", "tensorShape": {}, "tensorContent": "a*=="})", "Base64"}};
        for (const auto& [content, cause] : faults) {
            const Outcome outcome = shown(content);
            QCOMPARE(outcome.status, 2);
            BENCHLENS_CONTAINS(outcome.err, cause);
        }
    }

    void whatHasNoValuesIsShownAsItIs()
    {
        const Outcome newer = shown(QByteArray::fromHex("085a12041202080222020a0b"));
        QCOMPARE(newer.json("dtype"), "DT_90");
        QCOMPARE(newer.json("hex"), "0a0b");
        QCOMPARE(shown(tensorText("DT_FLOAT3", {}, R"(tensor_content: "a")")).json("dtype"), "DT_FLOAT3");
        BENCHLENS_CONTAINS(shown(tensorText("DT_RESOURCE", {}, R"(resource_handle_val { name: "weights" })"), {}).out,
                           "weights");
    }

    void closenessIsNumPys()
    {
        const auto doubles = [](const QByteArray& values) {
            return tensorText("DT_DOUBLE", {2}, "double_val: [" + values + ']');
        };
        // The first three are the examples in NumPy's manual for isclose.
        QCOMPARE(diffed(doubles("1e10, 1e-7"), doubles("1.00001e10, 1e-8")).json("outside"), 1);
        QCOMPARE(diffed(doubles("1e10, 1e-8"), doubles("1.00001e10, 1e-9")).status, 0);
        QCOMPARE(diffed(doubles("1e-8, 1e-7"), doubles("0, 0"), {"--atol", "0"}).json("outside"), 2);
        QCOMPARE(diffed(doubles("nan, inf"), doubles("nan, inf")).json("unequal"), 0);
        QCOMPARE(diffed(doubles("nan, 1"), doubles("1, inf"), {"--rtol", "1"}).json("non_finite"), 2);
        QCOMPARE(diffed(doubles("1, 1"), doubles("2, 2"), {"--rtol", "0.5"}).status, 0);
        QCOMPARE(diffed(doubles("2, 2"), doubles("1, 1"), {"--rtol", "0.5"}).status, 1);
    }

    void errorsAreMeasuredInTheCoarserType()
    {
        // Halves are 2^-10 apart above 1, and 2^-24 apart around 0.
        const Outcome outcome = diffed(tensorText("DT_FLOAT", {3}, "float_val: [1.0029296875, 4, 0]"),
                                       tensorText("DT_HALF", {3}, "half_val: [15360, 17408, 32770]"));
        QCOMPARE(outcome.json("max_abs_error"), 3.0 / 1024);
        QCOMPARE(outcome.json("max_rel_error"), 1);
        QCOMPARE(outcome.json("max_ulp_error"), 3);
        QCOMPARE(outcome.json("worst")[1]["index"], 2);
        QCOMPARE(outcome.json("worst")[1]["ulp_error"], 2);

        const Outcome wide = diffed(tensorText("DT_UINT64", {}, "uint64_val: 9223372036854775808"),
                                    tensorText("DT_INT64", {}, "int64_val: 9223372036854775807"), {"--rtol", "0"});
        QCOMPARE(wide.json("max_abs_error"), 1);
        const Outcome complex =
            diffed(tensorText("DT_COMPLEX64", {}, "scomplex_val: [4, 4]"), tensorText("DT_FLOAT", {}, "float_val: 1"));
        QCOMPARE(complex.json("max_abs_error"), 5);
    }

    void whatCannotBeComparedTripsTheCheck()
    {
        const Outcome outcome = diffed(tensorText("DT_FLOAT", {2, 3}, ""), tensorText("DT_FLOAT", {6}, ""));
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json("incomparable"), "The shapes differ: [2, 3] and [6].");
        const QByteArray words = tensorText("DT_STRING", {3}, R"(string_val: ["a", "b"])");
        QCOMPARE(diffed(words, tensorText("DT_STRING", {3}, R"(string_val: "a")")).json("outside"), 2);
        QCOMPARE(diffed(words, tensorText("DT_FLOAT", {3}, "")).status, 1);
    }

    void csvHoldsEveryKindOfElement()
    {
        const Scratch scratch;
        const auto csvOf = [&](const QByteArray& text) {
            return program({"tensor", "show", scratch.write("t", "tensor_shape { dim { size: 1 } } " + text + '\n'),
                            "--format", "csv"})
                .out;
        };
        BENCHLENS_CONTAINS(csvOf("dtype: DT_INT64 int64_val: -5"), ",-5\n");
        BENCHLENS_CONTAINS(csvOf("dtype: DT_COMPLEX64 scomplex_val: [1.5, -2]"), ",\"[1.5,-2]\"\n");
        BENCHLENS_CONTAINS(csvOf("dtype: DT_STRING string_val: '-1+2'"), ",'-1+2\n");
    }
};

BENCHLENS_SUITE(TensorCommandTest)
#include "tensor_command_test.moc"
