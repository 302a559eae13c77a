; Lists Deckle under "Open with". Tauri's own file associations would also make it the default.

!define DECKLE_PROGID "Deckle.Document"

!macro DECKLE_EACH_EXTENSION ACTION
  !insertmacro ${ACTION} pdf
  !insertmacro ${ACTION} pptx
  !insertmacro ${ACTION} ppsx
  !insertmacro ${ACTION} potx
  !insertmacro ${ACTION} pptm
  !insertmacro ${ACTION} ppsm
  !insertmacro ${ACTION} potm
  !insertmacro ${ACTION} ppt
  !insertmacro ${ACTION} pps
  !insertmacro ${ACTION} odp
!macroend

!macro DECKLE_OFFER EXTENSION
  WriteRegStr SHCTX "Software\Classes\.${EXTENSION}\OpenWithProgids" "${DECKLE_PROGID}" ""
!macroend

!macro DECKLE_WITHDRAW EXTENSION
  DeleteRegValue SHCTX "Software\Classes\.${EXTENSION}\OpenWithProgids" "${DECKLE_PROGID}"
!macroend

!macro NSIS_HOOK_POSTINSTALL
  WriteRegStr SHCTX "Software\Classes\${DECKLE_PROGID}\shell\open\command" "" '"$INSTDIR\${MAINBINARYNAME}.exe" "%1"'
  !insertmacro DECKLE_EACH_EXTENSION DECKLE_OFFER
!macroend

!macro NSIS_HOOK_POSTUNINSTALL
  !insertmacro DECKLE_EACH_EXTENSION DECKLE_WITHDRAW
  DeleteRegKey SHCTX "Software\Classes\${DECKLE_PROGID}"
!macroend
