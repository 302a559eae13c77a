<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Plain">
<a:themeElements>
  <a:clrScheme name="Plain">
    <a:dk1><a:srgbClr val="000000"/></a:dk1>
    <a:lt1><a:srgbClr val="FFFFFF"/></a:lt1>
    <a:dk2><a:srgbClr val="404040"/></a:dk2>
    <a:lt2><a:srgbClr val="C0C0C0"/></a:lt2>
    <a:accent1><a:srgbClr val="FF0000"/></a:accent1>
    <a:accent2><a:srgbClr val="0000FF"/></a:accent2>
    <a:accent3><a:srgbClr val="00FF00"/></a:accent3>
    <a:accent4><a:srgbClr val="FFFF00"/></a:accent4>
    <a:accent5><a:srgbClr val="FF00FF"/></a:accent5>
    <a:accent6><a:srgbClr val="00FFFF"/></a:accent6>
    <a:hlink><a:srgbClr val="0000FF"/></a:hlink>
    <a:folHlink><a:srgbClr val="FF00FF"/></a:folHlink>
  </a:clrScheme>
  <a:fontScheme name="Plain">
    <a:majorFont><a:latin typeface="Courier New"/><a:ea typeface=""/><a:cs typeface=""/></a:majorFont>
    <a:minorFont><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/></a:minorFont>
  </a:fontScheme>
  <a:fmtScheme name="Plain">
    <a:fillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:fillStyleLst>
    <a:lnStyleLst><a:ln w="127000"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln></a:lnStyleLst>
    <a:effectStyleLst><a:effectStyle><a:effectLst>
      <a:outerShdw dist="254000"><a:schemeClr val="phClr"/></a:outerShdw>
    </a:effectLst></a:effectStyle></a:effectStyleLst>
    <a:bgFillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:bgFillStyleLst>
  </a:fmtScheme>
</a:themeElements>
</a:theme>
