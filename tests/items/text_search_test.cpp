#include "base/name_pattern.h"
#include "items/text_search.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;

class TextSearchTest : public QObject
{
    Q_OBJECT

private slots:
    void textAndExpressionsAreFoundInAnyCase()
    {
        QVERIFY(TextSearch("größe").isIn("BM_GRÖßE/8"));
        QVERIFY(TextSearch("sort.*8$").isIn("BM_Sort/8"));
        QVERIFY(!TextSearch("sort.*8$").isIn("BM_Sort/80"));
        QVERIFY(TextSearch("f32[8]").isIn("dot f32[8]"));
        QVERIFY(TextSearch("dot(").isIn("dot(a, b)"));
        QVERIFY(!TextSearch("dot(").isIn("dot"));
    }

    void itFindsWhatQtFinds()
    {
        // The last overflows the small stack that a match starts with.
        const QStringList texts = {{}, "", "a", "A/b", "a\nb", "é", "😀", "k\u212a", QString(5000, u'a') + u'c'};
        for (const QString typed : {"a", "^$", "^.$", "a$", "a.b", "\\w/", "É", "kk", "[", "(?-i)A", "^(a|b)*c$"}) {
            TextSearch search(typed);
            for (const QString& text : texts)
                QVERIFY2(search.isIn(text) == text.contains(searchPattern(typed)), qPrintable(typed + " in " + text));
        }
    }

    void anExpressionThatRunsAwayIsGivenUp()
    {
        TextSearch search("(a+)+[bc]");
        QVERIFY(search.isIn("ab"));
        QVERIFY(!search.isIn(QString(60, u'a') + "/b"));
        QVERIFY(search.hasGivenUp());

        TextSearch ordinary(".*a.*/.*x$");
        QVERIFY(!ordinary.isIn("BM_matmul<float>/size:1024/threads:8/repeats:10/x/real_time"));
        QVERIFY(!ordinary.hasGivenUp());
    }

    void aLeadingWildcardCostsNothing()
    {
        const QString hlo = QString("dot_dims,abcdefghijk").repeated(1000);
        TextSearch search(".*dot.*f32");
        QVERIFY(!search.isIn("f32 " + hlo));
        QVERIFY(search.isIn(hlo + " f32"));
        QVERIFY(!search.hasGivenUp());

        for (const char* typed : {".*a", ".*+a", ".*?a", ".*", ".*|x", ".*(b)", ".*\\bb", ".*^b", ".*(?<=a)b"}) {
            const QRegularExpression expression(typed);
            for (const QString text : {"", "a", "ab", "a b", "a\nb"})
                QCOMPARE(NamePattern(expression).isIn(text), text.contains(expression));
        }
    }

    void halfACharacterHidesNothing() { QVERIFY(TextSearch("b").isIn(QString("b") + QChar(0xd83d))); }
};

BENCHLENS_SUITE(TextSearchTest)
#include "text_search_test.moc"
