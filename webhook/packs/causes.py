"""What a host is told about a line that is left out or in doubt."""

from core.topics.own import TopicProblem

_NAME_THE_COLUMNS = "1 行目に、列の順どおりに名前（お題、別の書き方、難しさ、分類）を書いてください"
IF_A_MEMO = "見出しやメモなら、先頭に # を付けてください"
WHICH_COLUMN = f"どの列がお題かわかりません。お題は 1 行に 1 つずつ書くか、{_NAME_THE_COLUMNS}"
BAD_LEVEL = f"難しさは 1、2、3 か、かんたん、ふつう、むずかしいです。ほかの内容の列なら、{_NAME_THE_COLUMNS}"
WHICH_WORD = "言葉が並んでいます。お題だけを 1 行に 1 つずつ書くか、全体で 1 つなら「」で囲んでください"
NOTE = TopicProblem.SEVERAL_WORDS.value
HEADING = "見出しかお題かわかりません。見出しなら先頭に # を付け、お題なら「」で囲んでください"
SENTENCE = "お題ではなく文のようです。メモなら先頭に # を付け、お題なら「」で囲んでください"
BROKEN_QUOTES = '引用符（"）の対応が合っていません'
LIST = "並んだ言葉を、それぞれお題として読みました。ヒントなら（）に入れてください"
UNUSED = f"この列の言葉は使わず、正解にもしません。使うなら、{_NAME_THE_COLUMNS}"
ANOTHER_WORD = "「別の書き方」が、お題とは別の言葉のようです。このままだと、この言葉も正解になります"
