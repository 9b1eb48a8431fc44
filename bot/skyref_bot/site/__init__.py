"""The touch table: a third front end, which serves one page and answers its questions."""
