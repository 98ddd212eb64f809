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

    void halfACharacterHidesNothing() { QVERIFY(TextSearch("b").isIn(QString("b") + QChar(0xd83d))); }
};

BENCHLENS_SUITE(TextSearchTest)
#include "text_search_test.moc"
